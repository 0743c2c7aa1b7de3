package io.warren.core;

/** Hears how a broker's start is going. Called on any thread. */
public interface NodeEvents {
    void waiting(String reason);

    /** The broker will never be ready. */
    void failed(Throwable cause);
}
