package io.warren.core.host;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A running queue's log, whose provider can change beneath it when mirroring begins or ends. Both providers keep the same local log, so
 * nothing is copied: the old one finishes what it has, and what the queue asks meanwhile waits for the new one.
 */
final class MovableLog implements ReplicatedLog, LogListener {
    /** A batch, by the provider's index and by the queue's. */
    private record Uncommitted(long theirs, long ours) {}

    private record Waiter(long index, Runnable done, Runnable ended) {}

    private final QueueLog.Guard guard;
    private final LogListener listener;
    private final ArrayDeque<Uncommitted> uncommitted = new ArrayDeque<>(1);
    private final ArrayDeque<Waiter> waiters = new ArrayDeque<>(0);
    private final List<Consumer<ReplicatedLog>> held = new ArrayList<>(0);
    private @Nullable QueueLog provided;
    private @Nullable Runnable whenLetGo;
    private @Nullable Runnable whenMoved;
    private boolean moving;
    private boolean replicated;
    private boolean closed;
    private int questions;
    private long lastIndex;
    private long committedIndex;

    MovableLog(QueueLog.Guard guard, LogListener listener) {
        this.guard = guard;
        this.listener = listener;
    }

    void open(QueueLog.Opener opener) {
        provided = opener.open(guard, this);
        replicated = moving ? replicated : provided.log().isReplicated();
    }

    boolean isMoving() {
        return moving;
    }

    /**
     * Neither action runs if the queue ends first.
     *
     * @param letGo runs once the old log is closed, and sees to it that {@link #open} is called again
     */
    void move(Runnable letGo, Runnable moved) {
        moving = true;
        whenLetGo = letGo;
        whenMoved = moved;
        letGoIfQuiet();
    }

    private void letGoIfQuiet() {
        Runnable next = whenLetGo;
        if (next != null && uncommitted.isEmpty() && questions == 0) {
            whenLetGo = null;
            guard.execute(() -> {
                Objects.requireNonNull(provided).close();
                provided = null;
                next.run();
            });
        }
    }

    boolean isCurrent() {
        return provided == null || provided.isCurrent();
    }

    /** Runs {@code done} once all that has been appended is committed, or {@code ended} if it never will be here. */
    void afterCommit(Runnable done, Runnable ended) {
        if (closed) {
            ended.run();
        } else if (committedIndex == lastIndex) {
            done.run();
        } else {
            waiters.add(new Waiter(lastIndex, done, ended));
        }
    }

    private void pass(Consumer<ReplicatedLog> request) {
        if (moving) {
            held.add(request);
        } else {
            request.accept(Objects.requireNonNull(provided).log());
        }
    }

    private <T> Consumer<T> awaiting(Consumer<T> result) {
        questions++;
        return answer -> {
            questions--;
            result.accept(answer);
            letGoIfQuiet();
        };
    }

    @Override
    public long append(Batch batch) {
        long index = ++lastIndex;
        pass(log -> uncommitted.add(new Uncommitted(log.append(batch), index)));
        return index;
    }

    @Override
    public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        pass(log -> log.read(first, last, maxBytes, awaiting(result)));
    }

    @Override
    public void snapshot(Consumer<Manifest> result) {
        pass(log -> log.snapshot(awaiting(result)));
    }

    @Override
    public boolean isReplicated() {
        return replicated;
    }

    @Override
    public void close() {
        closed = true;
        if (provided != null) {
            provided.close();
            provided = null;
        }
        while (!waiters.isEmpty()) {
            waiters.remove().ended().run();
        }
    }

    @Override
    public void leading(long epoch, Manifest manifest) {
        if (!moving) {
            listener.leading(epoch, manifest);
            return;
        }
        moving = false;
        replicated = Objects.requireNonNull(provided).log().isReplicated();
        held.forEach(this::pass);
        held.clear();
        guard.execute(Objects.requireNonNull(whenMoved));
    }

    @Override
    public void committed(long index) {
        long before = committedIndex;
        while (!uncommitted.isEmpty() && uncommitted.element().theirs() <= index) {
            committedIndex = uncommitted.remove().ours();
        }
        if (committedIndex > before) {
            listener.committed(committedIndex);
            while (!waiters.isEmpty() && waiters.element().index() <= committedIndex) {
                waiters.remove().done().run();
            }
            letGoIfQuiet();
        }
    }

    @Override
    public void deposed(long epoch) {
        listener.deposed(epoch);
    }

    @Override
    public void failed(StorageException cause) {
        listener.failed(cause);
    }
}
