package io.warren.cluster;

import io.warren.api.ReplyCode;
import io.warren.spi.cluster.Peer;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** One question to whichever node is at an address, on a connection of its own. */
final class Visit implements OutgoingHandshake.Outcome, Connection.Owner {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(8);

    private final String node;
    private final String topic;
    private final byte[] request;
    private final RefusalLog log;
    private final Calls calls;
    private final CompletableFuture<byte[]> answer = new CompletableFuture<>();

    Visit(InetSocketAddress address, String topic, byte[] request, RefusalLog log) {
        this.node = "the node at " + address.getHostString() + ":" + address.getPort();
        this.topic = topic;
        this.request = request;
        this.log = log;
        this.calls = new Calls(node);
    }

    /** Plays the other part: answers the visitor, which then hangs up. */
    static void host(Connection connection, Peer visitor, Responders responders) {
        connection.closeAfter(ANSWER_LIMIT);
        connection.handTo(new Connection.Owner() {
            @Override
            public void received(Frame.Type type, ByteBuffer body) {
                if (type != Frame.Type.CALL) {
                    throw type.unexpected();
                }
                responders.answer(connection, visitor, body);
            }

            @Override
            public void closed(Throwable cause) {
                // It is the visitor who reports a visit that failed.
            }
        });
    }

    CompletableFuture<byte[]> answer() {
        return answer;
    }

    @Override
    public void accepted(Connection connection, UUID boot) {
        connection.handTo(this);
        connection.closeAfter(ANSWER_LIMIT);
        var unused = calls.ask(connection, connection::isOpen, topic, request).whenComplete((result, failure) -> {
            if (failure == null) {
                answer.complete(result);
            } else {
                answer.completeExceptionally(failure);
            }
            connection.close("the visit is over");
        });
    }

    @Override
    public void refused(Connection connection, Verdict verdict) {
        log.refusedBy(node, verdict);
        answer.completeExceptionally(
                ReplyCode.ACCESS_REFUSED.because("cannot connect to " + node + ": " + verdict.reason()));
    }

    @Override
    public void failed(Connection connection, Throwable cause) {
        closed(cause);
    }

    @Override
    public void received(Frame.Type type, ByteBuffer body) {
        calls.settle(type, body);
    }

    @Override
    public void closed(Throwable cause) {
        answer.completeExceptionally(calls.unreachable(Connection.describe(cause)));
    }
}
