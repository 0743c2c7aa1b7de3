package io.warren.core.remote;

import io.warren.spi.cluster.Link;

/** A queue, as something that other nodes talk to. Called on its shard. */
public interface Party {
    void receive(Link link, long call, Signal signal);

    void linkOpened(Link link);

    void linkClosed(Link link);
}
