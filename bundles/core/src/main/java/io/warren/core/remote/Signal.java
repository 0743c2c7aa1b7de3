package io.warren.core.remote;

import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.api.session.Settlement;
import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.MessageCodec;

/**
 * One step in a call, which a node with clients of a queue makes to the node that leads it. A signal is a code and its components,
 * in order; byte arrays come with their length. {@link Parcel} frames them.
 */
@SuppressWarnings({"ArrayRecordComponent", "EnumOrdinal"
}) // Never compared; and the order of the constants is the format.
public sealed interface Signal {
    /** The number of bytes that {@link #writeTo} writes. */
    int size();

    void writeTo(ByteSink sink);

    /** What the leader hears. All other signals come from it. */
    sealed interface ToLeader extends Signal {}

    /** Asks every node, outside any call, to say so if it leads. */
    record Seek() implements ToLeader {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(1);
        }
    }

    /** Begins a call, and ends the caller's last. Its publishes have this origin, and count up from this sequence number. */
    record Open(long origin, long firstSequence) implements ToLeader {
        @Override
        public int size() {
            return 17;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(2);
            sink.putLong(origin);
            sink.putLong(firstSequence);
        }
    }

    record HangUp() implements ToLeader {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(3);
        }
    }

    /**
     * The call's next publish.
     *
     * @param whenDiverted how it counts if the queue refuses but dead-letters it
     * @param unanswered how many of the publishes before it the caller has had no answer to
     */
    record Publish(Outcome whenDiverted, int unanswered, Message message) implements ToLeader {
        @Override
        public int size() {
            return 6 + MessageCodec.sizeOf(message);
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(4);
            sink.putByte(whenDiverted.ordinal());
            sink.putInt(unanswered);
            MessageCodec.write(message, sink);
        }
    }

    /** The request's number names the consumer from then on. */
    record Subscribe(int request, long priority, byte[] description) implements ToLeader {
        @Override
        public int size() {
            return 17 + description.length;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(5);
            sink.putInt(request);
            sink.putLong(priority);
            sink.putInt(description.length);
            sink.putBytes(description);
        }
    }

    /** How much the consumer may have been sent since it subscribed. The message that passes {@code bytes} may be of any size. */
    record Credit(int consumer, long messages, long bytes) implements ToLeader {
        @Override
        public int size() {
            return 21;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(6);
            sink.putInt(consumer);
            sink.putLong(messages);
            sink.putLong(bytes);
        }
    }

    /** The consumer has had {@code taken} of its messages, and the leader takes back the rest. */
    record Unsubscribe(int request, int consumer, long taken, boolean mayDelete) implements ToLeader {
        @Override
        public int size() {
            return 18;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(7);
            sink.putInt(request);
            sink.putInt(consumer);
            sink.putLong(taken);
            sink.putByte(mayDelete ? 1 : 0);
        }
    }

    record Settle(int slot, Settlement settlement) implements ToLeader {
        @Override
        public int size() {
            return 6;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(8);
            sink.putInt(slot);
            sink.putByte(settlement.ordinal());
        }
    }

    enum Errand {
        DECLARE,
        PURGE,
        GET,
        PREPARE_DELETION
    }

    record Ask(int request, Errand errand, boolean ifUnused, boolean ifEmpty) implements ToLeader {
        @Override
        public int size() {
            return 8;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(9);
            sink.putInt(request);
            sink.putByte(errand.ordinal());
            sink.putByte(ifUnused ? 1 : 0);
            sink.putByte(ifEmpty ? 1 : 0);
        }
    }

    /** Outside any call: the sender leads. */
    record Leading(long epoch) implements Signal {
        @Override
        public int size() {
            return 9;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(10);
            sink.putLong(epoch);
        }
    }

    record Welcome() implements Signal {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(11);
        }
    }

    /** Ends a call. {@code trouble} is empty if trying again may well work, here or elsewhere. */
    record Closed(byte[] trouble) implements Signal {
        public static final Closed TRY_AGAIN = new Closed(new byte[0]);

        @Override
        public int size() {
            return 5 + trouble.length;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(12);
            sink.putInt(trouble.length);
            sink.putBytes(trouble);
        }
    }

    record Resolved(long firstSequence, long lastSequence, Outcome outcome) implements Signal {
        @Override
        public int size() {
            return 18;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(13);
            sink.putLong(firstSequence);
            sink.putLong(lastSequence);
            sink.putByte(outcome.ordinal());
        }
    }

    /** A message for a consumer, or for a get, whose answer follows. The leader holds it in this slot until it is settled. */
    record Deliver(int recipient, int slot, boolean redelivered, Message message) implements Signal {
        @Override
        public int size() {
            return 10 + MessageCodec.sizeOf(message);
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(14);
            sink.putInt(recipient);
            sink.putInt(slot);
            sink.putByte(redelivered ? 1 : 0);
            MessageCodec.write(message, sink);
        }
    }

    record Answer(int request, long messages, int consumers) implements Signal {
        @Override
        public int size() {
            return 17;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(15);
            sink.putInt(request);
            sink.putLong(messages);
            sink.putInt(consumers);
        }
    }

    record Refusal(int request, ReplyCode code, byte[] detail) implements Signal {
        @Override
        public int size() {
            return 13 + detail.length;
        }

        @Override
        public void writeTo(ByteSink sink) {
            sink.putByte(16);
            sink.putInt(request);
            sink.putInt(code.number());
            sink.putInt(detail.length);
            sink.putBytes(detail);
        }
    }
}
