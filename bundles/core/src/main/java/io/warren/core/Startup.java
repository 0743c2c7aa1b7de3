package io.warren.core;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.core.session.Node;

/** Takes a node from its own copy of the definitions to where it may serve clients. In a cluster that can take any time. */
final class Startup implements AutoCloseable {
    private static final long RETRY_MILLIS = 100;

    private final Node node;
    private final Obedience obedience;
    private final Runnable loadDefinitionsFile;
    private final NodeEvents events;
    private final Thread thread = new Thread(this::keepTrying, "warren-start");

    Startup(Node node, Obedience obedience, Runnable loadDefinitionsFile, NodeEvents events) {
        this.node = node;
        this.obedience = obedience;
        this.loadDefinitionsFile = loadDefinitionsFile;
        this.events = events;
    }

    /** A single node is ready when this returns. */
    void begin() {
        node.catalog().recover().join();
        if (node.catalog().isShared()) {
            waitFor("it is looking for its cluster");
            thread.start();
        } else {
            catchUp();
            ready();
        }
    }

    private void keepTrying() {
        try {
            while (!tryCatchingUp()) {
                Thread.sleep(RETRY_MILLIS);
            }
            node.catalog().awaitGreetings();
            obedience.awaitAdmission(this::waitFor);
            ready();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        } catch (RuntimeException e) {
            if (!Thread.currentThread().isInterrupted()) {
                events.failed(e);
            }
        }
    }

    private boolean tryCatchingUp() {
        try {
            catchUp();
            return true;
        } catch (RuntimeException e) {
            if (BrokerException.unwrap(e) instanceof BrokerException refusal
                    && refusal.code() == ReplyCode.INTERNAL_ERROR) {
                waitFor(refusal.detail());
                return false;
            }
            throw e;
        }
    }

    private void catchUp() {
        if (!node.catalog().catchUp().join()) {
            loadDefinitionsFile.run();
        }
    }

    private void waitFor(String reason) {
        node.readiness().waitFor(reason);
        events.waiting(reason);
    }

    private void ready() {
        node.readiness().reached();
        node.cluster().setServing(true);
        obedience.admitted();
    }

    @Override
    public void close() {
        thread.interrupt();
        node.cluster().setServing(false);
    }
}
