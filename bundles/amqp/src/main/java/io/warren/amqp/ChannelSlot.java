package io.warren.amqp;

import io.warren.amqp.wire.Frame;
import io.warren.amqp.wire.FrameWriter;
import io.warren.amqp.wire.Method;
import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.Channel;
import java.util.ArrayDeque;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One channel number of a connection: opens and closes the channel on it, and keeps its frames in order. While a request is with
 * the broker, later frames on this number wait here and other channels carry on.
 */
final class ChannelSlot {
    private static final Logger LOG = LoggerFactory.getLogger(ChannelSlot.class);

    private record Open(Channel channel, ChannelMethods methods, ContentAssembler content) {}

    private final int number;
    private final Multiplexer connection;
    private final FrameWriter out;
    private final ArrayDeque<Frame> deferred = new ArrayDeque<>(1);
    private @Nullable Open open;
    private Method current = Method.NONE;
    private int requests;
    private boolean awaitingCloseOk;

    ChannelSlot(int number, Multiplexer connection, FrameWriter out) {
        this.number = number;
        this.connection = connection;
        this.out = out;
    }

    int number() {
        return number;
    }

    boolean isBusy() {
        return requests > 0 || !deferred.isEmpty();
    }

    /** Whether there is nothing to remember about this number. */
    boolean isVacant() {
        return open == null && !awaitingCloseOk && !isBusy();
    }

    boolean isPartialBody(Frame frame) {
        return frame.type() == Frame.BODY && open != null && open.content().isPartial(frame);
    }

    void receive(Frame frame) {
        if (isBusy()) {
            connection.deferred(frame);
            deferred.add(frame.copy());
        } else {
            handle(frame);
        }
    }

    /** Handles the frames that waited, until one of them has to wait in turn. */
    void resume() {
        while (requests == 0 && !deferred.isEmpty() && !connection.isClosed()) {
            Frame frame = deferred.remove();
            connection.resumed(frame);
            handle(frame);
        }
    }

    private void handle(Frame frame) {
        try {
            if (open == null) {
                handleWhileClosed(frame);
            } else if (frame.type() == Frame.METHOD) {
                handleMethod(open, frame);
            } else {
                handleContent(open, frame);
            }
        } catch (BrokerException refusal) {
            fail(refusal, current);
        }
    }

    private void handleMethod(Open channel, Frame frame) {
        current = Method.NONE;
        current = frame.method();
        channel.content().checkBetweenMessages();
        switch (current) {
            case BASIC_PUBLISH -> channel.content().begin(frame);
            case CHANNEL_CLOSE ->
                close(channel, () -> out.method(number, Method.CHANNEL_CLOSE_OK).end());
            case CHANNEL_OPEN -> throw ReplyCode.CHANNEL_ERROR.because("second 'channel.open' seen");
            default -> channel.methods().handle(current, frame);
        }
    }

    private void handleContent(Open channel, Frame frame) {
        ContentAssembler content = channel.content();
        current = Method.BASIC_PUBLISH;
        Message message = frame.type() == Frame.HEADER ? content.header(frame) : content.body(frame);
        if (message != null) {
            channel.channel().publish(message, content.isMandatory());
        }
    }

    private void handleWhileClosed(Frame frame) {
        if (frame.is(Method.CHANNEL_CLOSE_OK)) {
            awaitingCloseOk = false;
        } else if (!awaitingCloseOk) {
            current = Method.NONE;
            current = frame.type() == Frame.METHOD ? frame.method() : Method.NONE;
            if (current != Method.CHANNEL_OPEN) {
                throw ReplyCode.CHANNEL_ERROR.because("expected 'channel.open'");
            }
            Channel channel = connection.openChannel(number, reason -> fail(reason, Method.NONE));
            open = new Open(
                    channel,
                    new ChannelMethods(this, channel, number, out, connection.sharesPrefetch()),
                    connection.newAssembler());
            out.method(number, Method.CHANNEL_OPEN_OK).longString(new byte[0]).end();
        } else if (frame.is(Method.CHANNEL_CLOSE)) {
            // Both ends closed at once. Whatever else the client sent before it saw our close is dropped.
            out.method(number, Method.CHANNEL_CLOSE_OK).end();
        }
    }

    /** Holds back later frames until the request completes, and then replies or closes the channel. */
    <T> void await(CompletionStage<T> request, Consumer<T> reply) {
        boolean wasOpen = open != null;
        Method cause = current;
        requests++;
        request.whenComplete((result, failure) -> {
            requests--;
            // A channel that began to close meanwhile wants no reply. It cannot have reopened, as its frames are
            // waiting.
            if (wasOpen == (open != null) && !connection.isClosed()) {
                if (failure == null) {
                    reply.accept(result);
                } else {
                    fail(AmqpConnection.refusalFor(failure), cause);
                }
            }
            connection.mayResume(this);
        });
    }

    private void fail(BrokerException reason, Method cause) {
        if (reason.code().endsConnection()) {
            connection.fail(reason, cause);
        } else if (open != null) {
            LOG.warn("Closing channel {} of {}: {}", number, connection, LogText.printable(reason.getMessage()));
            awaitingCloseOk = true;
            close(open, () -> out.close(number, Method.CHANNEL_CLOSE, reason, cause));
        }
    }

    /** The client is told last, so that whatever it does next finds this channel's deliveries back in their queues. */
    private void close(Open channel, Runnable tellClient) {
        abandon();
        connection.channelClosed();
        await(channel.channel().close(), closed -> tellClient.run());
    }

    /** Forgets the channel, which the caller closes. */
    void abandon() {
        if (open != null) {
            open.content().release();
            open = null;
        }
    }
}
