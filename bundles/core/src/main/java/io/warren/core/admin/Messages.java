package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.api.admin.MessageAdmin;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.session.Channel;
import io.warren.api.session.ChannelListener;
import io.warren.api.session.ConnectionListener;
import io.warren.api.session.Fetched;
import io.warren.api.session.Outcome;
import io.warren.api.session.Settlement;
import io.warren.api.status.ClientIdentity;
import io.warren.core.session.ClientConnection;
import io.warren.core.topology.VirtualHost;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Each call is a short visit by an ordinary, unlisted connection, so it meets exactly the rules that a client does. */
record Messages(Scope scope, Serving serving, ScheduledExecutorService thread) implements MessageAdmin {
    private static final long MOST_BYTES_FETCHED =
            Math.min(64L << 20, Runtime.getRuntime().maxMemory() / 16);

    private static final InetSocketAddress NOWHERE = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final ClientIdentity VISITOR =
            new ClientIdentity("administration", "internal", NOWHERE, NOWHERE, "", FieldTable.EMPTY, 0, 0, 0, null);

    @Override
    public boolean publish(String virtualHost, Message message) {
        try (Visit visit = new Visit(virtualHost)) {
            String alarm = scope.node().alarms().reason();
            if (alarm != null) {
                throw ReplyCode.PRECONDITION_FAILED.because("publishing is blocked: the broker is " + alarm);
            }
            Outcome outcome = visit.call(channel -> {
                channel.enableConfirms();
                channel.publish(message, true);
                return visit.confirm;
            });
            if (outcome != Outcome.ACCEPTED) {
                throw ReplyCode.PRECONDITION_FAILED.because(
                        outcome == Outcome.REFUSED
                                ? "a queue refused the message"
                                : "a queue failed, and may or may not have the message");
            }
            return !visit.returned;
        }
    }

    @Override
    public List<Fetched> get(String virtualHost, String queue, int count, Settlement settlement) {
        try (Visit visit = new Visit(virtualHost)) {
            List<Fetched> fetched = new ArrayList<>();
            long bytes = 0;
            while (fetched.size() < count && bytes < MOST_BYTES_FETCHED) {
                Optional<Fetched> next = visit.call(channel -> channel.get(queue, false));
                if (next.isEmpty()) {
                    break;
                }
                fetched.add(next.get());
                bytes += next.get().message().footprint();
            }
            return visit.call(channel -> {
                channel.settle(0, true, settlement);
                return CompletableFuture.completedFuture(fetched);
            });
        }
    }

    private final class Visit implements ConnectionListener, ChannelListener, AutoCloseable {
        final CompletableFuture<Outcome> confirm = new CompletableFuture<>();
        volatile boolean returned;
        private final ClientConnection connection;
        private @Nullable Channel channel;

        Visit(String virtualHost) {
            VirtualHost host = scope.enter(virtualHost).host();
            serving.requireUnpaused();
            connection = new ClientConnection(scope.node(), scope.identity(), host, VISITOR, thread, this);
        }

        <T> T call(Function<Channel, CompletionStage<T>> request) {
            return inTurn(() -> {
                if (channel == null) {
                    channel = connection.openChannel("1", this);
                }
                return request.apply(channel);
            });
        }

        private <T> T inTurn(Supplier<CompletionStage<T>> work) {
            return Scope.await(CompletableFuture.completedFuture(work).thenComposeAsync(Supplier::get, connection));
        }

        @Override
        public void close() {
            inTurn(() -> connection.close().thenApply(closed -> true));
        }

        @Override
        public void returned(Message message) {
            returned = true;
        }

        @Override
        public void confirmed(long first, long last, Outcome outcome) {
            confirm.complete(outcome);
        }

        @Override
        public void turnEnded() {}
    }
}
