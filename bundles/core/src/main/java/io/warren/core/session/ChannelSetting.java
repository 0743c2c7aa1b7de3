package io.warren.core.session;

import io.warren.api.session.ChannelListener;
import io.warren.core.count.Meter;
import io.warren.core.count.Scratchpad;

/** What the publishing and consuming sides of one channel share: whom to tell, and where to count and trace. */
final class ChannelSetting {
    private static final ChannelListener DEAF = new ChannelListener() {};

    private final ClientConnection connection;
    private final String name;
    private final Meter meter = new Meter();
    private final Scratchpad counts;
    private final Tracer tracer;
    private ChannelListener listener;

    ChannelSetting(ClientConnection connection, String name, ChannelListener listener) {
        this.connection = connection;
        this.name = name;
        this.listener = listener;
        this.counts = new Scratchpad(
                connection::atEndOfTurn,
                meter,
                connection.host().meter(),
                connection.node().catalog().meter());
        this.tracer = new Tracer(connection, name);
    }

    ClientConnection connection() {
        return connection;
    }

    String name() {
        return name;
    }

    Meter meter() {
        return meter;
    }

    Scratchpad counts() {
        return counts;
    }

    Tracer tracer() {
        return tracer;
    }

    ChannelListener listener() {
        return listener;
    }

    void stopListening() {
        listener = DEAF;
    }
}
