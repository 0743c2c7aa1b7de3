package io.warren.core.host;

/** Takes the answer to a request, on the queue's shard. Exactly one method is called. */
public interface Reply<T> {
    void answer(T value);

    void refuse(Throwable reason);
}
