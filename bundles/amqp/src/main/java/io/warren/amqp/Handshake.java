package io.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.amqp.wire.Frame;
import io.warren.amqp.wire.FrameWriter;
import io.warren.amqp.wire.Method;
import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import io.warren.api.session.Login;
import io.warren.api.status.ClientIdentity;
import io.warren.api.status.Health;
import io.warren.spi.config.NodeSettings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The exchange that opens a connection: start, tune and open. */
final class Handshake {

    private static final String CAPABILITIES = "capabilities";
    private static final String CANCELS = "consumer_cancel_notify";
    private static final String BLOCKED = "connection.blocked";
    private static final String LOGIN_FAILURES = "authentication_failure_close";
    private static final List<String> OFFERED = List.of(
            "publisher_confirms",
            "exchange_exchange_bindings",
            "basic.nack",
            CANCELS,
            BLOCKED,
            "consumer_priorities",
            LOGIN_FAILURES,
            "per_consumer_qos",
            "direct_reply_to");

    /** What was agreed. */
    record Agreement(Login login, String virtualHost, ClientIdentity client) {
        boolean wantsCancels() {
            return has(client.properties(), CANCELS);
        }

        boolean wantsBlocked() {
            return has(client.properties(), BLOCKED);
        }

        /**
         * Whether a prefetch that is not global is for the whole channel, as the specification has it. Celery's client asks that way of
         * any broker that is not called RabbitMQ, and a worker stalls behind its scheduled tasks unless it is taken at its word.
         */
        boolean sharesPrefetch() {
            return "py-amqp".equals(client.properties().get("product"));
        }
    }

    private final Shared shared;
    private final FrameWriter out;
    private final Peer peer;
    private final Executor thread;
    private final Consumer<BrokerException> onRefusal;
    private Method expected = Method.CONNECTION_START_OK;
    private FieldTable clientProperties = FieldTable.EMPTY;
    private String mechanism = "";
    private @Nullable Login login;
    private int channelMax;
    private int frameMax;
    private int heartbeat;

    /**
     * A handshake on one socket.
     *
     * @param thread runs a task on the socket's thread, and then writes
     * @param onRefusal hears there of a login that failed
     */
    Handshake(Shared shared, FrameWriter out, Peer peer, Executor thread, Consumer<BrokerException> onRefusal) {
        this.shared = shared;
        this.out = out;
        this.peer = peer;
        this.thread = thread;
        this.onRefusal = onRefusal;
    }

    /** Whether the broker is checking the credentials, so that the next frame must wait. */
    boolean isWaiting() {
        return expected == Method.NONE;
    }

    void start() {
        FieldTable properties = FieldTable.of(Map.of(
                "product",
                "Warren",
                "version",
                Health.COMPATIBLE_VERSION,
                "warren_version",
                shared.version(),
                "platform",
                "Java " + Runtime.version().feature(),
                "cluster_name",
                shared.broker().clusterName(),
                "copyright",
                "Copyright the Warren authors",
                "information",
                "Compatible with clients of RabbitMQ " + Health.COMPATIBLE_VERSION,
                CAPABILITIES,
                FieldTable.of(OFFERED.stream().collect(Collectors.toMap(name -> name, name -> true)))));
        out.method(0, Method.CONNECTION_START)
                .u8(0)
                .u8(9)
                .longString(properties.encoded())
                .longString(shared.sasl().offerTo(peer).getBytes(UTF_8))
                .longString("en_US".getBytes(UTF_8))
                .end();
    }

    /** Whether the client is sent this refusal. Until it has logged in and tuned, it only sees its socket close. */
    boolean mayExplain(BrokerException refusal) {
        return expected == Method.CONNECTION_OPEN
                || (refusal.code() == ReplyCode.ACCESS_REFUSED && has(clientProperties, LOGIN_FAILURES));
    }

    /** Takes the client's next method, and gives the agreement if that was its last. */
    Optional<Agreement> receive(Method method, Frame in) {
        if (method != expected) {
            throw ReplyCode.COMMAND_INVALID.because("expected '" + expected + "', got '" + method + "'");
        }
        if (method == Method.CONNECTION_START_OK) {
            logIn(in);
        } else if (method == Method.CONNECTION_TUNE_OK) {
            channelMax = negotiated(
                    "channel_max",
                    in.u16(),
                    NodeSettings.NO_CHANNEL_MAX,
                    1,
                    shared.limits().channelMax());
            frameMax = negotiated(
                    "frame_max",
                    in.u32(),
                    NodeSettings.NO_FRAME_MAX,
                    FrameWriter.INITIAL_FRAME_MAX,
                    shared.limits().frameMax());
            heartbeat = in.u16();
            expected = Method.CONNECTION_OPEN;
        } else {
            ClientIdentity identity = new ClientIdentity(
                    peer.connectionName(),
                    "AMQP 0-9-1",
                    peer.address(),
                    peer.local(),
                    mechanism,
                    clientProperties,
                    heartbeat,
                    frameMax,
                    channelMax,
                    peer.tls());
            return Optional.of(new Agreement(Objects.requireNonNull(login), in.shortString(), identity));
        }
        return Optional.empty();
    }

    private void logIn(Frame in) {
        clientProperties = in.table();
        mechanism = in.shortString();
        byte[] response = in.longString();
        expected = Method.NONE;
        CompletableFuture.completedStage(response)
                .thenCompose(bytes -> shared.sasl().logIn(peer, mechanism, bytes))
                .whenCompleteAsync(this::loggedIn, thread);
    }

    private void loggedIn(@Nullable Login accepted, @Nullable Throwable failure) {
        expected = Method.CONNECTION_TUNE_OK;
        if (failure == null) {
            login = accepted;
            Limits limits = shared.limits();
            out.method(0, Method.CONNECTION_TUNE)
                    .u16(limits.channelMax())
                    .u32(limits.frameMax())
                    .u16(limits.heartbeat())
                    .end();
            return;
        }
        BrokerException refusal = AmqpConnection.refusalFor(failure);
        if (refusal.code() == ReplyCode.ACCESS_REFUSED) {
            refusal = ReplyCode.ACCESS_REFUSED.because("Login was refused using authentication mechanism " + mechanism
                    + ". For details see the broker logfile.");
        }
        onRefusal.accept(refusal);
    }

    /** Zero asks for no limit, which only a server that has none can grant. */
    private static int negotiated(String name, long asked, int unlimited, int least, int offered) {
        long wanted = asked == 0 ? unlimited : asked;
        if (wanted < least || wanted > offered) {
            throw ReplyCode.NOT_ALLOWED.because(
                    name + " must be from " + least + " to " + offered + ", but the client asked for " + asked);
        }
        return (int) wanted;
    }

    private static boolean has(FieldTable clientProperties, String capability) {
        return clientProperties.get(CAPABILITIES) instanceof FieldTable capabilities
                && Boolean.TRUE.equals(capabilities.get(capability));
    }
}
