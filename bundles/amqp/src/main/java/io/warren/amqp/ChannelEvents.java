package io.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.amqp.wire.FrameWriter;
import io.warren.amqp.wire.Method;
import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.api.session.ChannelListener;
import io.warren.api.session.Outcome;
import java.util.function.Consumer;

/** Writes what the broker has to say on one channel. */
final class ChannelEvents implements ChannelListener {
    private final int number;
    private final FrameWriter out;
    private final boolean wantsCancels;
    private final Consumer<BrokerException> onFailure;
    private String lastTag = "";
    private byte[] lastTagBytes = new byte[0];

    ChannelEvents(int number, FrameWriter out, boolean wantsCancels, Consumer<BrokerException> onFailure) {
        this.number = number;
        this.out = out;
        this.wantsCancels = wantsCancels;
        this.onFailure = onFailure;
    }

    @Override
    public void delivered(String consumerTag, long deliveryTag, boolean redelivered, Message message) {
        if (!consumerTag.equals(lastTag)) {
            lastTag = consumerTag;
            lastTagBytes = consumerTag.getBytes(UTF_8);
        }
        out.deliver(number, lastTagBytes, deliveryTag, redelivered, message);
    }

    @Override
    public void returned(Message message) {
        out.method(number, Method.BASIC_RETURN)
                .u16(ReplyCode.NO_ROUTE.number())
                .shortString(ReplyCode.NO_ROUTE.name())
                .raw(message.address().encoded())
                .end(number, message);
    }

    @Override
    public void confirmed(long first, long last, Outcome outcome) {
        out.method(number, outcome == Outcome.ACCEPTED ? Method.BASIC_ACK : Method.BASIC_NACK)
                .u64(last)
                .flag(last > first)
                .end();
    }

    @Override
    public void cancelled(String consumerTag) {
        if (wantsCancels) {
            out.method(number, Method.BASIC_CANCEL)
                    .shortString(consumerTag)
                    .flag(true)
                    .end();
        }
    }

    @Override
    public void failed(BrokerException reason) {
        onFailure.accept(reason);
    }
}
