package io.warren.cluster;

import io.netty.channel.Channel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Takes frames from any thread, and writes them on the socket's. A burst costs one wake-up and one flush. Frames become bytes only
 * as the socket has room, and a turn writes a bounded amount, so a full lane holds up neither reads nor other lanes.
 */
final class FrameWriter {
    static final int TURN_BYTES = 1 << 20;

    private final Channel channel;
    private final Consumer<Throwable> failed;
    private final Chunks chunks;
    private boolean awaitingRoom;

    // Guarded by this.
    private final Deque<Frame> waiting = new ArrayDeque<>();
    private boolean busy;
    private boolean closed;

    FrameWriter(Channel channel, Consumer<Throwable> failed) {
        this.channel = channel;
        this.failed = failed;
        this.chunks = new Chunks(channel.alloc());
    }

    /** On any thread. */
    void send(Frame frame) {
        if (enqueue(frame)) {
            try {
                channel.eventLoop().execute(this::turn);
            } catch (RejectedExecutionException ignored) {
                // The node has stopped, and closed this socket on the way.
            }
        }
    }

    /** Writes before it returns, unless other frames are on their way. */
    void sendNow(Frame frame) {
        if (enqueue(frame)) {
            turn();
        }
    }

    void roomChanged() {
        if (awaitingRoom && channel.isWritable()) {
            awaitingRoom = false;
            takeAnotherTurn();
        }
    }

    void close() {
        synchronized (this) {
            closed = true;
            waiting.clear();
        }
        chunks.release();
    }

    /** Whether the caller must see to a turn. */
    private synchronized boolean enqueue(Frame frame) {
        if (closed) {
            return false;
        }
        waiting.add(frame);
        boolean wasIdle = !busy;
        busy = true;
        return wasIdle;
    }

    private void turn() {
        try {
            if (chunks.isEmpty()) {
                chunks.encode(nextBatch());
            }
            while (!chunks.isEmpty() && channel.isWritable()) {
                var unused = channel.write(chunks.take(), channel.voidPromise());
            }
            channel.flush();
        } catch (RuntimeException | Error e) {
            failed.accept(e);
            return;
        }
        if (chunks.isEmpty() && rest()) {
            return;
        }
        if (channel.isWritable()) {
            takeAnotherTurn();
        } else {
            awaitingRoom = true;
        }
    }

    private synchronized List<Frame> nextBatch() {
        List<Frame> batch = new ArrayList<>();
        long bytes = 0;
        while (bytes < TURN_BYTES && !waiting.isEmpty()) {
            Frame frame = waiting.remove();
            batch.add(frame);
            bytes += frame.wireSize();
        }
        return batch;
    }

    /** Goes idle if nothing waits, and says whether it did. */
    private synchronized boolean rest() {
        busy = !waiting.isEmpty();
        return !busy;
    }

    /** A scheduled task, unlike an executed one, runs only after the loop has read its sockets. */
    private void takeAnotherTurn() {
        var unused = channel.eventLoop().schedule(this::turn, 0, TimeUnit.NANOSECONDS);
    }
}
