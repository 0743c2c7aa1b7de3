package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.message.Address;
import io.warren.api.message.Message;
import io.warren.core.host.HostedQueue;
import io.warren.spi.auth.Rights;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Routes one channel's messages, within its user's permissions. It remembers the last route, and the last exchange that it was
 * allowed to write to, for as long as the virtual host does not change.
 */
public final class ClientRouter {
    private final Requester requester;
    private final VirtualHost host;
    private @Nullable Route route;
    private @Nullable Exchange exchange;
    private long exchangeVersion;

    public ClientRouter(Requester requester) {
        this.requester = requester;
        this.host = requester.host();
    }

    /** The queues that the message goes to. It is refused if its exchange is missing or internal, or closed to the user. */
    public List<HostedQueue> route(Message message) {
        Address address = message.address();
        Route known = route;
        if (known == null || !known.holdsFor(address, host)) {
            long version = host.version();
            Exchange start = writable(address.exchange(), version);
            requester.checkTopic(Rights.Access.WRITE, start, address.routingKey());
            address.copyKeys().forEach(key -> requester.checkTopic(Rights.Access.WRITE, start, key));
            known = RouteSearch.from(start, host, message, version);
            route = known;
        }
        return known.queues();
    }

    /** The exchange of the message that was routed last. */
    public Exchange lastExchange() {
        return Objects.requireNonNull(exchange);
    }

    private Exchange writable(String name, long version) {
        if (exchange != null && exchangeVersion == version && exchange.name().equals(name)) {
            return exchange;
        }
        requester.checkExchange(Rights.Access.WRITE, name);
        Exchange found = host.exchange(name);
        if (found.definition().internal()) {
            throw ReplyCode.ACCESS_REFUSED.because("cannot publish to internal " + found);
        }
        exchange = found;
        exchangeVersion = version;
        return found;
    }
}
