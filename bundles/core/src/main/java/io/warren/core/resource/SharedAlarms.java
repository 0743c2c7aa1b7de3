package io.warren.core.resource;

import io.warren.core.resource.Alarms.Resource;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Registration;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells the linked nodes of this one's alarms, and takes up theirs for as long as the link lasts.
 *
 * <pre>
 * message = version:u8, low on memory:u8, low on disk:u8
 * </pre>
 */
public final class SharedAlarms implements Receiver {
    private static final String TOPIC = "alarms";
    private static final byte VERSION = 1;
    private static final List<Resource> ORDER = List.of(Resource.MEMORY, Resource.DISK);

    private final Alarms alarms;
    private final Set<Link> links = new HashSet<>();

    private SharedAlarms(Alarms alarms) {
        this.alarms = alarms;
    }

    public static Registration share(Alarms alarms, Links links) {
        SharedAlarms shared = new SharedAlarms(alarms);
        alarms.onOwnChange(shared::tellAll);
        return links.listen(TOPIC, shared);
    }

    @Override
    public synchronized void opened(Link link) {
        links.add(link);
        tell(link);
    }

    @Override
    public void received(Link link, ByteBuffer payload) {
        byte version = payload.get();
        if (version != VERSION) {
            throw new IllegalArgumentException("alarms came in the unknown version " + version);
        }
        int flags = payload.position();
        alarms.setOf(
                link.peer().name(),
                ORDER.stream()
                        .filter(resource -> payload.get(flags + ORDER.indexOf(resource)) != 0)
                        .toList());
    }

    @Override
    public synchronized void closed(Link link) {
        links.remove(link);
        alarms.setOf(link.peer().name(), List.of());
    }

    /** The state is read and sent under one lock, so the last message on a link is always the latest. */
    private synchronized void tellAll() {
        List.copyOf(links).forEach(this::tell);
    }

    private void tell(Link link) {
        List<Resource> own = alarms.own();
        ByteBuffer message = ByteBuffer.allocate(1 + ORDER.size()).put(VERSION);
        ORDER.forEach(resource -> message.put((byte) (own.contains(resource) ? 1 : 0)));
        link.send(TOPIC, Lane.CONTROL, Payload.of(message.array()));
    }
}
