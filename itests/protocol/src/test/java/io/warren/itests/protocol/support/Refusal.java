package io.warren.itests.protocol.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Method;
import com.rabbitmq.client.ShutdownNotifier;
import com.rabbitmq.client.ShutdownSignalException;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A channel.close or connection.close from the broker, with assertions that chain. */
public record Refusal(String closes, int code, String text, MethodId cause) {
    private static final Map<Integer, String> CODE_NAMES = Map.ofEntries(
            Map.entry(320, "CONNECTION_FORCED"),
            Map.entry(403, "ACCESS_REFUSED"),
            Map.entry(404, "NOT_FOUND"),
            Map.entry(405, "RESOURCE_LOCKED"),
            Map.entry(406, "PRECONDITION_FAILED"),
            Map.entry(501, "FRAME_ERROR"),
            Map.entry(502, "SYNTAX_ERROR"),
            Map.entry(503, "COMMAND_INVALID"),
            Map.entry(504, "CHANNEL_ERROR"),
            Map.entry(505, "UNEXPECTED_FRAME"),
            Map.entry(530, "NOT_ALLOWED"),
            Map.entry(540, "NOT_IMPLEMENTED"),
            Map.entry(541, "INTERNAL_ERROR"));

    /** Something done on a channel. */
    public interface Action {
        void on(Channel channel) throws IOException;
    }

    /** Does something on the channel, and awaits the broker's refusal. */
    public static Refusal of(Channel channel, Action action) throws InterruptedException {
        try {
            action.on(channel);
        } catch (IOException | ShutdownSignalException e) {
            if (channel.isOpen()) {
                throw new AssertionError("The action failed, but the channel is open", e);
            }
        }
        return awaitOn(channel);
    }

    /** Awaits the broker's closing of a channel or connection. */
    public static Refusal awaitOn(ShutdownNotifier target) throws InterruptedException {
        var signals = new Events<ShutdownSignalException>();
        target.addShutdownListener(signals::add);
        ShutdownSignalException signal = signals.next();
        if (signal.getReason() == null) {
            throw new AssertionError("The connection ended with no close method", signal);
        }
        return of(signal.getReason());
    }

    static Refusal of(Method method) {
        if (method instanceof AMQP.Channel.Close close) {
            return new Refusal(
                    "channel",
                    close.getReplyCode(),
                    close.getReplyText(),
                    new MethodId(close.getClassId(), close.getMethodId()));
        }
        if (method instanceof AMQP.Connection.Close close) {
            return new Refusal(
                    "connection",
                    close.getReplyCode(),
                    close.getReplyText(),
                    new MethodId(close.getClassId(), close.getMethodId()));
        }
        throw new AssertionError("Expected a close, but got " + method);
    }

    public Refusal closesChannel(int expectedCode) {
        return closing("channel", List.of(expectedCode));
    }

    public Refusal closesChannel(int expectedCode, String method) {
        return closesChannel(expectedCode).causedBy(method);
    }

    public Refusal closesConnection(int expectedCode) {
        return closing("connection", List.of(expectedCode));
    }

    public Refusal closesConnection(int expectedCode, String method) {
        return closesConnection(expectedCode).causedBy(method);
    }

    public Refusal closesConnectionAsMalformed() {
        return closing("connection", Dialect.malformedInputCodes());
    }

    /** Checks the whole of the text that follows the code's name. */
    public Refusal saying(String format, Object... values) {
        assertThat(text).isEqualTo(prefix() + format.formatted(values));
        return this;
    }

    /** Checks the start of the text that follows the code's name. */
    public Refusal startingWith(String format, Object... values) {
        assertThat(text).startsWith(prefix() + format.formatted(values));
        return this;
    }

    public Refusal mentioning(String... parts) {
        assertThat(text).contains(parts);
        return this;
    }

    private Refusal closing(String scope, List<Integer> codes) {
        assertThat(code).as("%s", this).isIn(codes);
        assertThat(closes).as("%s", this).isEqualTo(scope);
        assertThat(text).startsWith(CODE_NAMES.get(code));
        return this;
    }

    private Refusal causedBy(String method) {
        assertThat(cause).as("%s", this).isEqualTo(MethodId.of(method));
        return this;
    }

    private String prefix() {
        return CODE_NAMES.get(code) + " - ";
    }
}
