package io.warren.core.host;

import io.warren.core.remote.Signal;
import io.warren.spi.storage.MessageCodec;
import java.util.ArrayDeque;

/**
 * One consumer's deliveries from another node. The leader gets credit for as many messages as the consumer has room for, within a
 * window of bytes. What arrives when the room has gone after all, to a full socket or another consumer of the channel, waits here.
 */
final class Feed {
    private final Call call;
    private final ShardMemory memory;
    private final int number;
    private final HostedConsumer consumer;
    private final ArrayDeque<Signal.Deliver> arrived = new ArrayDeque<>(1);
    private final Runnable grant = this::grant;
    private long taken;
    private long takenBytes;
    private long granted;
    private long grantedBytes;
    private boolean stalled = true;
    private boolean grantDue;
    private boolean closed;

    Feed(Call call, ShardMemory memory, int number, HostedConsumer consumer) {
        this.call = call;
        this.memory = memory;
        this.number = number;
        this.consumer = consumer;
        memory.countFeeds(1);
    }

    int number() {
        return number;
    }

    long taken() {
        return taken;
    }

    void arrived(Signal.Deliver delivery) {
        arrived.add(delivery);
        handOver();
    }

    void resume() {
        stalled = false;
        handOver();
    }

    private void handOver() {
        while (!stalled && !arrived.isEmpty()) {
            stalled = !consumer.claim();
            if (!stalled) {
                Signal.Deliver next = arrived.remove();
                taken++;
                takenBytes += MessageCodec.sizeOf(next.message());
                consumer.deliver(next.message(), next.redelivered(), call.handOver(next, consumer.autoAck(), this));
            }
        }
        grantSoon();
    }

    void grantSoon() {
        if (!grantDue && !stalled) {
            grantDue = true;
            memory.shard().flushAfterBatch(grant);
        }
    }

    private void grant() {
        grantDue = false;
        if (closed || stalled) {
            return;
        }
        int room = consumer.room();
        long window = memory.feedWindow();
        stalled = room == 0;
        // Without a prefetch limit there is always a little more room, which is not worth a signal each time.
        boolean low = room < HostedConsumer.AMPLE_ROOM || granted - taken < room / 2;
        if ((low && taken + room > granted) || (!stalled && grantedBytes - takenBytes <= window / 2)) {
            granted = Math.max(granted, taken + room);
            grantedBytes = Math.max(grantedBytes, takenBytes + window);
            call.send(new Signal.Credit(number, granted, grantedBytes));
        }
    }

    void close() {
        closed = true;
        arrived.clear();
        memory.countFeeds(-1);
    }
}
