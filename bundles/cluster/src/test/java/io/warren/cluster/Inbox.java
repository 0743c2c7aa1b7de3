package io.warren.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Receiver;
import java.nio.ByteBuffer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A receiver that keeps what it hears, in order. */
final class Inbox implements Receiver {
    private record Event(String kind, Link link, byte[] payload) {}

    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

    static Inbox of(Links node, String topic) {
        Inbox inbox = new Inbox();
        node.listen(topic, inbox);
        return inbox;
    }

    @Override
    public void opened(Link link) {
        events.add(new Event("opened", link, new byte[0]));
    }

    @Override
    public void received(Link link, ByteBuffer payload) {
        events.add(new Event("received", link, Fields.rest(payload)));
    }

    @Override
    public void closed(Link link) {
        events.add(new Event("closed", link, new byte[0]));
    }

    Link nextOpened() throws InterruptedException {
        return next("opened").link();
    }

    byte[] nextMessage() throws InterruptedException {
        return next("received").payload();
    }

    Link nextClosed() throws InterruptedException {
        return next("closed").link();
    }

    boolean isEmpty() {
        return events.isEmpty();
    }

    private Event next(String kind) throws InterruptedException {
        Event event = events.poll(30, TimeUnit.SECONDS);
        assertThat(event).isNotNull().extracting(Event::kind).isEqualTo(kind);
        return event;
    }
}
