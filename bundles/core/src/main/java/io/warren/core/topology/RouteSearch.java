package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.api.message.Message;
import io.warren.core.host.HostedQueue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows one message through exchanges, which may form cycles, to queues. It takes no lock. */
final class RouteSearch implements Consumer<Destination> {
    private final VirtualHost host;
    private final Message message;
    private final DistinctList<Exchange> exchanges = new DistinctList<>();
    private final DistinctList<HostedQueue> queues = new DistinctList<>();
    private boolean byKeyAlone = true;
    private boolean matched;

    private RouteSearch(VirtualHost host, Message message) {
        this.host = host;
        this.message = message;
    }

    /** @param start null for an exchange that is missing, and so leads nowhere */
    static Route from(@Nullable Exchange start, VirtualHost host, Message message, long version) {
        RouteSearch search = new RouteSearch(host, message);
        search.exchanges.add(start);
        for (int i = 0; i < search.exchanges.items.size(); i++) {
            search.visit(search.exchanges.items.get(i));
        }
        return new Route(message.address(), search.queues.items, version, search.byKeyAlone);
    }

    private void visit(Exchange exchange) {
        matched = false;
        match(exchange, message.address().routingKey());
        for (String key : message.address().copyKeys()) {
            match(exchange, key);
        }
        String alternate = exchange.alternate();
        if (!matched && alternate != null) {
            exchanges.add(host.findExchange(alternate));
        }
    }

    private void match(Exchange exchange, String key) {
        if (exchange.name().isEmpty()) {
            queues.add(host.findAddressee(key));
            return;
        }
        Exchange.Routing routing = exchange.routing();
        byKeyAlone &= routing.byKeyAlone();
        try {
            routing.router().route(message, key, this);
        } catch (RuntimeException | Error e) {
            throw ReplyCode.PRECONDITION_FAILED.because(
                    exchange + " could not route the message: its plugin threw " + e);
        }
    }

    @Override
    public void accept(Destination destination) {
        matched = true;
        if (destination instanceof Destination.ToQueue toQueue) {
            queues.add(toQueue.queue());
        } else {
            exchanges.add((Exchange) destination);
        }
    }

    /** A list without repeats or nulls. Nearly all are short, so only a long one pays for a set. */
    private static final class DistinctList<T> {
        private static final int SHORT = 16;

        final List<T> items = new ArrayList<>(2);
        private @Nullable Set<T> index;

        void add(@Nullable T item) {
            if (item == null || (index == null ? items.contains(item) : !index.add(item))) {
                return;
            }
            items.add(item);
            if (index == null && items.size() > SHORT) {
                index = new HashSet<>(items);
            }
        }
    }
}
