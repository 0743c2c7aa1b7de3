package io.warren.queue;

import io.warren.spi.queue.Delivery;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A message that is out of its lane and not finished. */
final class Outstanding implements Delivery {
    private final Lane lane;
    private final long key;
    private final int bodySize;
    private boolean kept;
    private @Nullable QueuedMessage resident;

    /** Its neighbours in the lane's {@link Roll}, while it is not kept. */
    private @Nullable Outstanding previous;

    private @Nullable Outstanding next;

    Outstanding(Lane lane, QueuedMessage message, boolean resident) {
        this.lane = lane;
        this.key = message.key();
        this.bodySize = message.bodySize();
        this.kept = message.kept();
        this.resident = resident ? message : null;
    }

    Lane lane() {
        return lane;
    }

    long key() {
        return key;
    }

    int bodySize() {
        return bodySize;
    }

    boolean kept() {
        return kept;
    }

    /** The message, or null if only the log has it. */
    @Nullable
    QueuedMessage resident() {
        return resident;
    }

    /** The transient messages that are out, so that they can be found when the queue comes to be mirrored. */
    static final class Roll {
        private @Nullable Outstanding first;

        void add(Outstanding message) {
            if (!message.kept) {
                message.next = first;
                if (first != null) {
                    first.previous = message;
                }
                first = message;
            }
        }

        void remove(Outstanding message) {
            if (message.kept) {
                return;
            }
            if (message.previous == null) {
                first = message.next;
            } else {
                message.previous.next = message.next;
            }
            if (message.next != null) {
                message.next.previous = message.previous;
            }
            message.previous = null;
            message.next = null;
        }

        /** Makes each a kept message that only the log has. {@code write} sees it first, as it was. */
        void keepAll(Consumer<Outstanding> write) {
            for (Outstanding message = first; message != null; message = first) {
                write.accept(message);
                remove(message);
                message.kept = true;
                message.resident = null;
            }
        }
    }
}
