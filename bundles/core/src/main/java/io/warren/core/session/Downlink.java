package io.warren.core.session;

import io.warren.core.shard.Shard;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A shard's way to one connection. What a batch produces travels as one task, and deliveries stop while a window's worth has not
 * been written. Used on the shard's thread, except for {@link #written}.
 */
final class Downlink {
    private final Shard shard;
    private final ClientConnection connection;
    private final Uplink uplink;
    private final Runnable dispatch = this::dispatch;
    private final List<ConsumerLink> stalled = new ArrayList<>(0);
    private List<Runnable> events = new ArrayList<>();
    private long sentBytes;
    private long window;
    private volatile long writtenBytes;

    Downlink(Shard shard, ClientConnection connection, Uplink uplink) {
        this.shard = shard;
        this.connection = connection;
        this.uplink = uplink;
        this.window = connection.budgets().deliveryWindow();
    }

    /** A batch tends to be as large as the one before, but an idle connection should not hold much. */
    static int capacityAfter(int previousSize) {
        return Math.min(previousSize + 4, 512);
    }

    /** Runs a task on the connection's thread, after those sent before it. */
    void send(Runnable event) {
        if (events.isEmpty()) {
            shard.sendAfterFlush(dispatch);
        }
        events.add(event);
    }

    void deliver(Runnable delivery, int bytes) {
        sentBytes += bytes;
        send(delivery);
    }

    boolean hasRoom() {
        return sentBytes - writtenBytes < window;
    }

    void resumeWhenRoom(ConsumerLink consumer) {
        if (stalled.isEmpty()) {
            long total = sentBytes;
            send(() -> uplink.received(total, true));
        }
        stalled.add(consumer);
    }

    void forget(ConsumerLink consumer) {
        stalled.remove(consumer);
    }

    /** The first may well use all the room, and would then be first to stall again, so it goes last. */
    void resumeConsumers() {
        List<ConsumerLink> resumed = new ArrayList<>(stalled);
        stalled.clear();
        Collections.rotate(resumed, -1);
        resumed.forEach(consumer -> consumer.resumeFrom(ConsumerLink.Wait.SOCKET));
    }

    void written(long totalBytes) {
        writtenBytes = totalBytes;
    }

    private void dispatch() {
        List<Runnable> batch = events;
        long total = sentBytes;
        events = new ArrayList<>(capacityAfter(batch.size()));
        window = connection.budgets().deliveryWindow();
        connection.execute(() -> {
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).run();
            }
            uplink.received(total, false);
        });
    }
}
