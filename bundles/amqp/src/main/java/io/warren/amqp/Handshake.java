package io.warren.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.amqp.wire.Frame;
import io.warren.amqp.wire.FrameWriter;
import io.warren.amqp.wire.Method;
import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import io.warren.api.session.Login;
import io.warren.spi.config.NodeSettings;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The exchange that opens a connection: start, tune and open. */
final class Handshake {
    private static final Logger LOG = LoggerFactory.getLogger(Handshake.class);

    /** The RabbitMQ release whose behaviour clients may count on. They read it to decide which features to use. */
    private static final String COMPATIBLE_VERSION = "3.13.7";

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

    /**
     * What was agreed.
     *
     * @param heartbeat in seconds, or zero for none
     */
    record Agreement(
            Login login,
            String virtualHost,
            int channelMax,
            int frameMax,
            int heartbeat,
            boolean wantsCancels,
            boolean wantsBlocked) {}

    private final Shared shared;
    private final FrameWriter out;
    private final InetSocketAddress client;
    private Method expected = Method.CONNECTION_START_OK;
    private FieldTable capabilities = FieldTable.EMPTY;
    private @Nullable Login login;
    private int channelMax;
    private int frameMax;
    private int heartbeat;

    Handshake(Shared shared, FrameWriter out, InetSocketAddress client) {
        this.shared = shared;
        this.out = out;
        this.client = client;
    }

    void start() {
        FieldTable properties = FieldTable.of(Map.of(
                "product",
                "Warren",
                "version",
                COMPATIBLE_VERSION,
                "warren_version",
                shared.version(),
                "platform",
                "Java " + Runtime.version().feature(),
                "cluster_name",
                shared.broker().clusterName(),
                "copyright",
                "Copyright the Warren authors",
                "information",
                "Compatible with clients of RabbitMQ " + COMPATIBLE_VERSION,
                CAPABILITIES,
                FieldTable.of(OFFERED.stream().collect(Collectors.toMap(name -> name, name -> true)))));
        out.method(0, Method.CONNECTION_START)
                .u8(0)
                .u8(9)
                .longString(properties.encoded())
                .longString(Credentials.MECHANISMS.getBytes(UTF_8))
                .longString("en_US".getBytes(UTF_8))
                .end();
    }

    /** Whether the client is sent this refusal. Until it has logged in and tuned, it only sees its socket close. */
    boolean mayExplain(BrokerException refusal) {
        return expected == Method.CONNECTION_OPEN
                || (refusal.code() == ReplyCode.ACCESS_REFUSED && has(LOGIN_FAILURES));
    }

    /** Takes the client's next method, and gives the agreement if that was its last. */
    Optional<Agreement> receive(Method method, Frame in) {
        if (method != expected) {
            throw ReplyCode.COMMAND_INVALID.because("expected '" + expected + "', got '" + method + "'");
        }
        if (method == Method.CONNECTION_START_OK) {
            logIn(in);
            Limits limits = shared.limits();
            out.method(0, Method.CONNECTION_TUNE)
                    .u16(limits.channelMax())
                    .u32(limits.frameMax())
                    .u16(limits.heartbeat())
                    .end();
            expected = Method.CONNECTION_TUNE_OK;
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
            return Optional.of(new Agreement(
                    Objects.requireNonNull(login),
                    in.shortString(),
                    channelMax,
                    frameMax,
                    heartbeat,
                    has(CANCELS),
                    has(BLOCKED)));
        }
        return Optional.empty();
    }

    private void logIn(Frame in) {
        if (in.table().get(CAPABILITIES) instanceof FieldTable announced) {
            capabilities = announced;
        }
        String mechanism = in.shortString();
        try {
            Credentials credentials = Credentials.of(mechanism, in.longString());
            login = shared.broker().authenticate(credentials.user(), credentials.password(), client.getAddress());
        } catch (BrokerException refusal) {
            if (refusal.code() != ReplyCode.ACCESS_REFUSED) {
                throw refusal;
            }
            LOG.warn("Refused a login from {}: {}", client, AmqpConnection.printable(refusal.detail()));
            throw ReplyCode.ACCESS_REFUSED.because("Login was refused using authentication mechanism " + mechanism
                    + ". For details see the broker logfile.");
        }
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

    private boolean has(String capability) {
        return Boolean.TRUE.equals(capabilities.get(capability));
    }
}
