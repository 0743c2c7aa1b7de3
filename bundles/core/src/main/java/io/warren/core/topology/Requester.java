package io.warren.core.topology;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.core.host.QueueOwner;
import io.warren.spi.auth.Rights;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A user at work in one virtual host. Each check goes by its permissions as they are now, and refuses with ACCESS_REFUSED. */
public record Requester(String user, Rights rights, VirtualHost host, QueueOwner owner) {
    private static final String DEFAULT_EXCHANGE = "amq.default";

    public void checkQueue(Rights.Access access, String name) {
        check(access, "queue", name);
    }

    public void checkExchange(Rights.Access access, String name) {
        check(access, "exchange", name.isEmpty() ? DEFAULT_EXCHANGE : name);
    }

    private void check(Rights.Access access, String kind, String name) {
        if (!allows(() -> rights.mayUse(host.name(), name, access))) {
            throw refusal(host.describe(kind, name));
        }
    }

    /** Checks a routing key, if the exchange is a topic exchange. */
    public void checkTopic(Rights.Access access, @Nullable Exchange exchange, String key) {
        if (exchange != null
                && exchange.definition().type().equals("topic")
                && !allows(() -> rights.mayUseTopic(host.name(), exchange.name(), key, access))) {
            throw refusal("topic '" + key + "' in " + exchange);
        }
    }

    public boolean mayEnter() {
        return allows(() -> rights.mayEnter(host.name()));
    }

    private static boolean allows(BooleanSupplier backend) {
        try {
            return backend.getAsBoolean();
        } catch (RuntimeException | Error e) {
            throw ReplyCode.ACCESS_REFUSED.because("the auth plugin could not decide: " + e);
        }
    }

    private BrokerException refusal(String subject) {
        return ReplyCode.ACCESS_REFUSED.because("access to " + subject + " refused for user '" + user + "'");
    }
}
