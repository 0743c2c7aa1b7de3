package io.warren.itests.protocol.support;

import static io.warren.itests.protocol.support.Fixtures.PATIENCE;
import static io.warren.itests.protocol.support.Fixtures.QUIET;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Things that arrive on the client library's threads, for a test to await in order. */
public class Events<T> {
    private final BlockingQueue<T> arrived = new LinkedBlockingQueue<>();

    public void add(T event) {
        arrived.add(event);
    }

    public T next() throws InterruptedException {
        return next(1).get(0);
    }

    public List<T> next(int count) throws InterruptedException {
        var events = new ArrayList<T>();
        while (events.size() < count) {
            T event = arrived.poll(PATIENCE.toMillis(), MILLISECONDS);
            if (event == null) {
                throw new AssertionError("Only " + events.size() + " of " + count + " arrived");
            }
            events.add(event);
        }
        return events;
    }

    /** How many have arrived that are not yet taken. */
    public int waiting() {
        return arrived.size();
    }

    public void expectNothing() throws InterruptedException {
        assertThat(arrived.poll(QUIET.toMillis(), MILLISECONDS))
                .as("an unexpected arrival")
                .isNull();
    }
}
