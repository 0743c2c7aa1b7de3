package io.warren.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.api.ReplyCode;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.Responder;
import io.warren.spi.cluster.UnreachableException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who answers calls on which topic. Thread-safe. */
final class Responders {
    private static final Logger LOG = LoggerFactory.getLogger(Responders.class);

    private final String node;
    private final Map<String, Responder> byTopic = new ConcurrentHashMap<>();

    /** @param node this node's name */
    Responders(String node) {
        this.node = node;
    }

    Registration add(String topic, Responder responder) {
        if (byTopic.putIfAbsent(topic, responder) != null) {
            throw new IllegalStateException("the topic " + topic + " is served already");
        }
        return () -> byTopic.remove(topic, responder);
    }

    /** Answers on the connection that the call came by. */
    void answer(Connection connection, Peer caller, ByteBuffer call) {
        long number = call.getLong();
        String topic = Fields.text(call);
        var unused = ask(topic, caller, Fields.rest(call))
                .thenApply(answer ->
                        Frame.of(Frame.Type.ANSWER, new Fields().putLong(number).toBytes(), Payload.of(answer)))
                .exceptionally(failure -> apology(number, topic, BrokerException.unwrap(failure)))
                .thenAccept(connection::send);
    }

    private CompletionStage<byte[]> ask(String topic, Peer caller, byte[] request) {
        Responder responder = byTopic.get(topic);
        if (responder == null) {
            return CompletableFuture.failedFuture(new UnreachableException(node + " does not serve " + topic + " now"));
        }
        return CompletableFuture.completedFuture(request).thenCompose(asked -> responder.answer(caller, asked));
    }

    private Frame apology(long number, String topic, Throwable failure) {
        Fields head = new Fields().putLong(number);
        if (failure instanceof UnreachableException) {
            return Frame.of(
                    Frame.Type.UNREACHABLE,
                    head.putBytes(String.valueOf(failure.getMessage()).getBytes(UTF_8)));
        }
        if (failure instanceof BrokerException refusal) {
            return Frame.of(
                    Frame.Type.REFUSAL,
                    head.putText(refusal.code().name())
                            .putBytes(refusal.detail().getBytes(UTF_8)));
        }
        LOG.error("Could not answer a call on {}", LogText.printable(topic), failure);
        return apology(number, topic, ReplyCode.INTERNAL_ERROR.because(node + " could not answer: " + failure));
    }
}
