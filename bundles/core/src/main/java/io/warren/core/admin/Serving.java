package io.warren.core.admin;

import io.warren.api.ReplyCode;
import io.warren.core.plugin.Registry;
import io.warren.spi.node.Endpoint;
import java.io.IOException;

/** Whether the node serves clients, which an operator can turn off and on. Thread-safe. */
public final class Serving {
    private final Registry<Endpoint> endpoints;
    private volatile boolean on = true;

    public Serving(Registry<Endpoint> endpoints) {
        this.endpoints = endpoints;
    }

    public boolean isOn() {
        return on;
    }

    synchronized void stop() {
        on = false;
        endpoints.all().forEach(Endpoint::suspend);
    }

    synchronized void start() {
        on = true;
        try {
            for (Endpoint endpoint : endpoints.all()) {
                endpoint.resume();
            }
        } catch (IOException e) {
            stop();
            throw ReplyCode.PRECONDITION_FAILED.because(String.valueOf(e.getMessage()));
        }
    }
}
