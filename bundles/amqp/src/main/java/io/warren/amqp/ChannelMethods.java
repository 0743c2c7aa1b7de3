package io.warren.amqp;

import io.warren.amqp.wire.Flags;
import io.warren.amqp.wire.Frame;
import io.warren.amqp.wire.FrameWriter;
import io.warren.amqp.wire.Method;
import io.warren.api.ReplyCode;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.session.Channel;
import io.warren.api.session.Fetched;
import io.warren.api.session.Settlement;
import io.warren.api.session.Subscription;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** Decodes the methods that a client sends on an open channel, calls the broker, and encodes the replies. */
final class ChannelMethods {
    private static final CompletionStage<Boolean> DONE = CompletableFuture.completedStage(true);

    private final ChannelSlot slot;
    private final Channel channel;
    private final int number;
    private final FrameWriter out;
    private final boolean sharesPrefetch;

    ChannelMethods(ChannelSlot slot, Channel channel, int number, FrameWriter out, boolean sharesPrefetch) {
        this.slot = slot;
        this.channel = channel;
        this.number = number;
        this.out = out;
        this.sharesPrefetch = sharesPrefetch;
    }

    void handle(Method method, Frame in) {
        switch (method) {
            case BASIC_ACK -> channel.settle(in.u64(), in.flags().at(0), Settlement.ACKNOWLEDGE);
            case BASIC_REJECT ->
                channel.settle(in.u64(), false, refusal(in.flags().at(0)));
            case BASIC_NACK -> nack(in.u64(), in.flags());
            case BASIC_GET -> get(skipTicket(in));
            case BASIC_CONSUME -> consume(skipTicket(in));
            case BASIC_CANCEL -> cancel(in.shortString(), in.flags().at(0));
            case BASIC_QOS -> qos(in.u32(), in.u16(), in.flags().at(0));
            case BASIC_RECOVER, BASIC_RECOVER_ASYNC -> recover(in.flags().at(0), method == Method.BASIC_RECOVER_ASYNC);
            case QUEUE_DECLARE -> declareQueue(skipTicket(in));
            case QUEUE_BIND -> bindQueue(skipTicket(in));
            case QUEUE_UNBIND -> unbindQueue(skipTicket(in));
            case QUEUE_PURGE ->
                purgeQueue(skipTicket(in).shortString(), in.flags().at(0));
            case QUEUE_DELETE -> deleteQueue(skipTicket(in).shortString(), in.flags());
            case EXCHANGE_DECLARE -> declareExchange(skipTicket(in));
            case EXCHANGE_DELETE -> deleteExchange(skipTicket(in).shortString(), in.flags());
            case EXCHANGE_BIND -> changeExchangeBinding(skipTicket(in), channel::bind, Method.EXCHANGE_BIND_OK);
            case EXCHANGE_UNBIND -> changeExchangeBinding(skipTicket(in), channel::unbind, Method.EXCHANGE_UNBIND_OK);
            case CONFIRM_SELECT ->
                replyAfter(channel::enableConfirms, in.flags().at(0), Method.CONFIRM_SELECT_OK);
            case TX_SELECT -> replyAfter(channel::enableTransactions, false, Method.TX_SELECT_OK);
            case TX_COMMIT -> reply(channel.commit(), false, Method.TX_COMMIT_OK);
            case TX_ROLLBACK -> replyAfter(channel::rollback, false, Method.TX_ROLLBACK_OK);
            case CHANNEL_FLOW -> flow(in.flags().at(0));
            case ACCESS_REQUEST ->
                out.method(number, Method.ACCESS_REQUEST_OK).u16(1).end();
            // Some clients answer the broker's basic.cancel, although it asks them not to.
            case BASIC_CANCEL_OK -> in.shortString();
            default ->
                throw ReplyCode.COMMAND_INVALID.because("unexpected method '" + method + "' on channel " + number);
        }
    }

    private static Frame skipTicket(Frame in) {
        in.u16();
        return in;
    }

    private static Settlement refusal(boolean requeue) {
        return requeue ? Settlement.REQUEUE : Settlement.REJECT;
    }

    private void nack(long deliveryTag, Flags multipleAndRequeue) {
        channel.settle(deliveryTag, multipleAndRequeue.at(0), refusal(multipleAndRequeue.at(1)));
    }

    private void get(Frame in) {
        slot.await(
                channel.get(in.shortString(), in.flags().at(0)),
                found -> found.ifPresentOrElse(
                        this::writeFetched,
                        () -> out.method(number, Method.BASIC_GET_EMPTY)
                                .shortString("")
                                .end()));
    }

    private void writeFetched(Fetched fetched) {
        out.method(number, Method.BASIC_GET_OK)
                .u64(fetched.deliveryTag())
                .flag(fetched.redelivered())
                .raw(fetched.message().address().encoded())
                .u32(fetched.remaining())
                .end(number, fetched.message());
    }

    private void consume(Frame in) {
        String queue = in.shortString();
        String tag = in.shortString();
        Flags flags = in.flags();
        boolean autoAck = flags.at(1);
        boolean exclusive = flags.at(2);
        boolean noWait = flags.at(3);
        Subscription subscription = new Subscription(queue, tag, autoAck, exclusive, in.table());
        reply(channel.consume(subscription), noWait, Method.BASIC_CONSUME_OK, out::shortString);
    }

    private void cancel(String tag, boolean noWait) {
        reply(channel.cancel(tag), noWait, Method.BASIC_CANCEL_OK, unused -> out.shortString(tag));
    }

    private void qos(long prefetchSize, int prefetchCount, boolean global) {
        if (prefetchSize != 0) {
            throw ReplyCode.NOT_IMPLEMENTED.because("prefetch_size!=0 (" + prefetchSize + ")");
        }
        IntConsumer limit = global || sharesPrefetch ? channel::setChannelPrefetch : channel::setConsumerPrefetch;
        replyAfter(() -> limit.accept(prefetchCount), false, Method.BASIC_QOS_OK);
    }

    private void recover(boolean requeue, boolean noWait) {
        if (!requeue) {
            throw ReplyCode.NOT_IMPLEMENTED.because("requeue=false");
        }
        replyAfter(channel::recover, noWait, Method.BASIC_RECOVER_OK);
    }

    private void flow(boolean active) {
        if (!active) {
            throw ReplyCode.NOT_IMPLEMENTED.because("active=false");
        }
        out.method(number, Method.CHANNEL_FLOW_OK).flag(true).end();
    }

    private void declareQueue(Frame in) {
        String name = in.shortString();
        Flags flags = in.flags();
        boolean passive = flags.at(0);
        boolean noWait = flags.at(4);
        QueueDefinition queue = new QueueDefinition(name, flags.at(1), flags.at(2), flags.at(3), in.table());
        reply(
                passive ? channel.checkQueue(name) : channel.declareQueue(queue),
                noWait,
                Method.QUEUE_DECLARE_OK,
                status -> out.shortString(status.name()).u32(status.messages()).u32(status.consumers()));
    }

    private void bindQueue(Frame in) {
        Ends ends = Ends.read(in);
        boolean noWait = in.flags().at(0);
        reply(channel.bind(ends.binding(Binding.Target.QUEUE, in.table())), noWait, Method.QUEUE_BIND_OK);
    }

    private void unbindQueue(Frame in) {
        reply(channel.unbind(Ends.read(in).binding(Binding.Target.QUEUE, in.table())), false, Method.QUEUE_UNBIND_OK);
    }

    private void purgeQueue(String name, boolean noWait) {
        reply(channel.purgeQueue(name), noWait, Method.QUEUE_PURGE_OK, out::u32);
    }

    private void deleteQueue(String name, Flags flags) {
        boolean ifUnused = flags.at(0);
        boolean ifEmpty = flags.at(1);
        reply(channel.deleteQueue(name, ifUnused, ifEmpty), flags.at(2), Method.QUEUE_DELETE_OK, out::u32);
    }

    private void declareExchange(Frame in) {
        String name = in.shortString();
        String type = in.shortString();
        Flags flags = in.flags();
        boolean passive = flags.at(0);
        boolean noWait = flags.at(4);
        ExchangeDefinition exchange =
                new ExchangeDefinition(name, type, flags.at(1), flags.at(2), flags.at(3), in.table());
        if (passive) {
            replyAfter(() -> channel.checkExchange(name), noWait, Method.EXCHANGE_DECLARE_OK);
        } else {
            reply(channel.declareExchange(exchange), noWait, Method.EXCHANGE_DECLARE_OK);
        }
    }

    private void deleteExchange(String name, Flags ifUnusedAndNoWait) {
        reply(
                channel.deleteExchange(name, ifUnusedAndNoWait.at(0)),
                ifUnusedAndNoWait.at(1),
                Method.EXCHANGE_DELETE_OK);
    }

    private void changeExchangeBinding(Frame in, Function<Binding, CompletionStage<Void>> change, Method ok) {
        Ends ends = Ends.read(in);
        boolean noWait = in.flags().at(0);
        reply(change.apply(ends.binding(Binding.Target.EXCHANGE, in.table())), noWait, ok);
    }

    private void replyAfter(Runnable action, boolean noWait, Method ok) {
        action.run();
        reply(DONE, noWait, ok);
    }

    private void reply(CompletionStage<?> request, boolean noWait, Method ok) {
        reply(request, noWait, ok, unused -> {});
    }

    private <T> void reply(CompletionStage<T> request, boolean noWait, Method ok, Consumer<T> writeFields) {
        slot.await(request, result -> {
            if (!noWait) {
                out.method(number, ok);
                writeFields.accept(result);
                out.end();
            }
        });
    }

    /** The fields that every bind and unbind method starts with. */
    private record Ends(String destination, String source, String routingKey) {
        static Ends read(Frame in) {
            return new Ends(in.shortString(), in.shortString(), in.shortString());
        }

        Binding binding(Binding.Target target, FieldTable arguments) {
            return new Binding(source, target, destination, routingKey, arguments);
        }
    }
}
