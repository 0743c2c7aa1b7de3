package io.warren.core.shard;

import com.lmax.disruptor.EventPoller;
import com.lmax.disruptor.InsufficientCapacityException;
import com.lmax.disruptor.RingBuffer;
import io.warren.spi.replication.Worker;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One thread and the queues that it owns. It works in batches: it runs what has arrived, lets each queue that was touched append
 * and deliver, and then sends each connection all its news at once.
 *
 * <p>Clients' work comes through a bounded ring, a parcel at a time. Work from within the broker, such as a log's commit, comes
 * through a mailbox, because its senders must never wait; each of them bounds what it has outstanding.
 */
public final class Shard implements Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Shard.class);
    private static final int RING_SLOTS = 1024;

    /** A batch ends after about this many tasks, so that a flood cannot hold back everyone's confirms and deliveries. */
    private static final int BATCH_TASKS = 4096;

    private static final class Slot {
        List<Runnable> parcel = List.of();
    }

    private final int index;
    private final Thread thread;
    private final Parking parking;
    private final RingBuffer<Slot> ring;
    private final EventPoller<Slot> poller;
    private final EventPoller.Handler<Slot> runParcel = (slot, sequence, last) -> runParcel(slot);
    private final ConcurrentLinkedQueue<Runnable> mailbox = new ConcurrentLinkedQueue<>();
    private final Timers timers = new Timers();
    private final ArrayDeque<Runnable> flushes = new ArrayDeque<>();
    private final ArrayDeque<Runnable> sends = new ArrayDeque<>();
    private int tasksInBatch;
    private boolean stopped;

    public Shard(int index) {
        this.index = index;
        this.thread = new Thread(this::loop, "warren-shard-" + index);
        this.parking = new Parking(thread);
        this.ring = RingBuffer.createMultiProducer(Slot::new, RING_SLOTS, parking);
        this.poller = ring.newPoller();
        ring.addGatingSequences(poller.getSequence());
    }

    public int index() {
        return index;
    }

    public void start() {
        thread.start();
    }

    /** Stops after the tasks that are already in the mailbox. */
    public void stop(Duration patience) throws InterruptedException {
        execute(() -> stopped = true);
        thread.join(patience.toMillis());
    }

    /** From any thread: hands over tasks to run in order, unless the ring is full. The list then belongs to the shard. */
    public boolean offer(List<Runnable> parcel) {
        try {
            long sequence = ring.tryNext();
            ring.get(sequence).parcel = parcel;
            ring.publish(sequence);
            return true;
        } catch (InsufficientCapacityException full) {
            return false;
        }
    }

    /** From any thread: runs a task, in no particular order with parcels. */
    @Override
    public void execute(Runnable task) {
        mailbox.add(task);
        parking.signalAllWhenBlocking();
    }

    /** The shard's clock and timers, for its own thread. */
    public Timers timers() {
        return timers;
    }

    @Override
    public long now() {
        return timers.now();
    }

    @Override
    public Timer schedule(long time, Runnable task) {
        Timers.Timer timer = timers.schedule(time, task);
        return () -> timers.cancel(timer);
    }

    @Override
    public void atEndOfBatch(Runnable task) {
        sendAfterFlush(task);
    }

    /** On the shard's thread: runs a task when this batch ends. */
    public void flushAfterBatch(Runnable flush) {
        flushes.add(flush);
    }

    /** On the shard's thread: runs a task after this batch's flushes. */
    public void sendAfterFlush(Runnable send) {
        sends.add(send);
    }

    private void loop() {
        BooleanSupplier idle = () ->
                mailbox.isEmpty() && ring.getCursor() == poller.getSequence().get();
        while (!stopped) {
            parking.parkWhile(idle, timers.millisUntilNext());
            timers.readClock();
            tasksInBatch = 0;
            pollRing();
            for (int i = 0; i < BATCH_TASKS && !mailbox.isEmpty(); i++) {
                run(mailbox.remove());
            }
            for (Runnable due = timers.nextDue(); due != null; due = timers.nextDue()) {
                run(due);
            }
            do {
                runAll(flushes);
                runAll(sends);
            } while (!flushes.isEmpty());
        }
    }

    private void pollRing() {
        try {
            poller.poll(runParcel);
        } catch (Exception e) {
            LOG.error("A shard could not read its ring", e);
        }
    }

    private boolean runParcel(Slot slot) {
        List<Runnable> parcel = slot.parcel;
        slot.parcel = List.of();
        for (int i = 0; i < parcel.size(); i++) {
            run(parcel.get(i));
        }
        tasksInBatch += parcel.size();
        return tasksInBatch < BATCH_TASKS;
    }

    private static void runAll(ArrayDeque<Runnable> tasks) {
        while (!tasks.isEmpty()) {
            run(tasks.remove());
        }
    }

    private static void run(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            LOG.error("A task failed on a shard", e);
        }
    }
}
