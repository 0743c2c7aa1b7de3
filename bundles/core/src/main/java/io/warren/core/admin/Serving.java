package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.core.plugin.Registry;
import io.warren.spi.node.Endpoint;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Whether the node serves clients. An operator and a partition can each stop it, and neither undoes the other. Thread-safe. */
public final class Serving {
    private final Registry<Endpoint> endpoints;
    private volatile boolean on = true;
    private volatile @Nullable String pausedFor;

    public Serving(Registry<Endpoint> endpoints) {
        this.endpoints = endpoints;
    }

    /** Whether the operator lets it serve. */
    public boolean isOn() {
        return on;
    }

    /** Why a partition keeps it from serving; null if none does. */
    public @Nullable String pausedFor() {
        return pausedFor;
    }

    public void requireUnpaused() {
        String reason = pausedFor;
        if (reason != null) {
            throw ReplyCode.CONNECTION_FORCED.because("this node is not serving: " + reason);
        }
    }

    /** Has new clients refused, or for null admitted again. It never blocks. */
    public void refuseFor(@Nullable String partition) {
        pausedFor = partition;
    }

    /** Closes their connections too. */
    public synchronized void closeListeners() {
        endpoints.all().forEach(Endpoint::suspend);
    }

    /** Does nothing while anything keeps the node from serving. */
    public synchronized void openListeners() throws IOException {
        if (on && pausedFor == null) {
            for (Endpoint endpoint : endpoints.all()) {
                endpoint.resume();
            }
        }
    }

    synchronized void stop() {
        on = false;
        closeListeners();
    }

    synchronized void start() {
        on = true;
        try {
            openListeners();
        } catch (IOException e) {
            stop();
            throw ReplyCode.PRECONDITION_FAILED.because(String.valueOf(e.getMessage()));
        }
    }
}
