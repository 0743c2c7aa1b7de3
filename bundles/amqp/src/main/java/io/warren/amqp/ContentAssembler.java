package io.warren.amqp;

import io.warren.amqp.wire.Flags;
import io.warren.amqp.wire.Frame;
import io.warren.amqp.wire.Method;
import io.warren.api.ReplyCode;
import io.warren.api.message.Address;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Puts a channel's publishes together from their method, header and body frames. An address or properties that equal the
 * previous message's are not parsed again, and the same objects are passed on.
 */
final class ContentAssembler {
    private static final byte[] NO_BYTES = new byte[0];

    private enum Expecting {
        METHOD,
        HEADER,
        BODY
    }

    private final int maxMessageSize;
    private final BodyBudget.Share budget;
    private Expecting expecting = Expecting.METHOD;
    private Address address = Address.of("", "");
    private MessageProperties properties = MessageProperties.NONE;
    private boolean mandatory;
    private int bodySize;
    private byte[] partial = NO_BYTES;
    private int received;

    ContentAssembler(int maxMessageSize, BodyBudget.Share budget) {
        this.maxMessageSize = maxMessageSize;
        this.budget = budget;
    }

    boolean isMandatory() {
        return mandatory;
    }

    /** Whether this body frame is only a part of its body. */
    boolean isPartial(Frame body) {
        return expecting == Expecting.BODY && body.remaining() < bodySize;
    }

    void checkBetweenMessages() {
        expect(Expecting.METHOD);
    }

    void begin(Frame publish) {
        publish.u16();
        int size = publish.sizeOfTwoShortStrings();
        if (!publish.skipIfEqual(address.encoded(), size)) {
            address = Address.decode(publish.bytes(size));
        }
        Flags flags = publish.flags();
        if (flags.at(1)) {
            throw ReplyCode.NOT_IMPLEMENTED.because("immediate=true");
        }
        mandatory = flags.at(0);
        expecting = Expecting.HEADER;
    }

    /** Takes a header frame, and gives the message if that completes it. */
    @Nullable
    Message header(Frame header) {
        expect(Expecting.HEADER);
        int classId = header.u16();
        if (classId != Method.BASIC_PUBLISH.classId()) {
            throw ReplyCode.UNEXPECTED_FRAME.because(
                    "expected content header for class 60, got one for class " + classId + " instead");
        }
        header.u16();
        long size = header.u64();
        if (size < 0 || size > maxMessageSize) {
            throw ReplyCode.PRECONDITION_FAILED.because("message size " + Long.toUnsignedString(size)
                    + " is larger than configured max size " + maxMessageSize);
        }
        if (!header.skipIfEqual(properties.encoded(), header.remaining())) {
            properties = MessageProperties.decode(header.bytes(header.remaining()));
        }
        bodySize = (int) size;
        expecting = Expecting.BODY;
        return size == 0 ? complete(NO_BYTES) : null;
    }

    /** Takes a body frame, and gives the message if that completes it. */
    @Nullable
    Message body(Frame body) {
        expect(Expecting.BODY);
        int total = received + body.remaining();
        if (total > bodySize) {
            throw ReplyCode.UNEXPECTED_FRAME.because(
                    "content body is longer than the " + bodySize + " bytes that its header announced");
        }
        if (received == 0 && total == bodySize) {
            return complete(body.bytes(bodySize));
        }
        if (total > partial.length) {
            grow(total);
        }
        body.copyRestTo(partial, received);
        received = total;
        if (total < bodySize) {
            return null;
        }
        Message message = complete(partial);
        release();
        return message;
    }

    /** Grows in proportion to what has arrived: announcing a size costs a client nothing, so it must cost the broker nothing. */
    private void grow(int needed) {
        int capacity = needed >= bodySize / 16 ? bodySize : Math.min(4 * needed, bodySize / 16);
        budget.grow(capacity - partial.length);
        partial = Arrays.copyOf(partial, capacity);
    }

    /** Drops a body that has partly arrived. */
    void release() {
        if (partial.length > 0) {
            budget.release(partial.length);
        }
        partial = NO_BYTES;
        received = 0;
    }

    private Message complete(byte[] body) {
        expecting = Expecting.METHOD;
        return new Message(address, properties, body);
    }

    private void expect(Expecting arrived) {
        if (arrived != expecting) {
            throw ReplyCode.UNEXPECTED_FRAME.because(
                    "expected " + describe(expecting) + ", got " + describe(arrived) + " instead");
        }
    }

    private static String describe(Expecting frame) {
        return switch (frame) {
            case METHOD -> "method frame";
            case HEADER -> "content header";
            case BODY -> "content body";
        };
    }
}
