package io.warren.mirroring;

import io.warren.spi.post.Letter;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Slice;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Fetches items from the other end of a session, in order of key and one step at a time. It serves synchronising and merging alike.
 * What has arrived is kept, so a later transfer resumes it.
 */
final class Transfer {

    /** Takes one step's items, and runs {@code next} when it is ready for more. */
    interface Sink {
        void take(List<Slice> items, Runnable next);
    }

    private final Role role;
    private final Line line;
    private final KeyRanges wanted;
    private final Sink sink;
    private final BooleanSupplier busy;
    private final Runnable finished;
    private Worker.@Nullable Timer timer;
    private long cursor;

    /** The number of the step that awaits its answer, or zero. */
    private long awaited;

    private long stepBegan;
    private boolean hasTurn;
    private boolean stopped;

    /**
     * @param wanted which may shrink meanwhile
     * @param busy whether the queue has had other work since it was last asked
     */
    Transfer(Role role, Line line, KeyRanges wanted, Sink sink, BooleanSupplier busy, Runnable finished) {
        this.role = role;
        this.line = line;
        this.wanted = wanted;
        this.sink = sink;
        this.busy = busy;
        this.finished = finished;
    }

    /** Answers the other end's request. */
    static void serve(Role role, Line line, Decoder request) {
        long step = request.getLong();
        role.copy.readSome(
                request.getLong(),
                request.getLong(),
                role.replica.limits.stepBytes(),
                found -> role.run(() -> {
                    List<Item> bodies = found.items().stream().map(Slice::of).toList();
                    line.send(
                            Kind.BODIES,
                            out -> out.putLong(step).putLong(found.through()),
                            bodies,
                            Letter.sizeOf(bodies));
                }));
    }

    void start() {
        if (wanted.ceiling(cursor) == KeyRanges.NONE) {
            finished.run();
        } else {
            role.office.awaitTurn(this::ask);
        }
    }

    private void ask() {
        hasTurn = true;
        long first = wanted.ceiling(cursor);
        if (stopped || first == KeyRanges.NONE) {
            endTurn();
            resume();
            return;
        }
        awaited = role.replica.nextStep();
        stepBegan = role.now();
        line.send(Kind.FETCH, out -> out.putLong(awaited).putLong(first).putLong(lastOfStep(first)));
        // A node that does not answer must not keep other queues from their turns.
        resumeAfter(Role.SILENCE_MILLIS);
    }

    private long lastOfStep(long first) {
        long room = role.replica.policy().batchSize();
        long last = first;
        for (int range = wanted.firstRangeReaching(first); range < wanted.rangeCount() && room > 0; range++) {
            long from = Math.max(first, wanted.first(range));
            last = from + Math.min(room - 1, wanted.last(range) - from);
            room -= last - from + 1;
        }
        return last;
    }

    void received(Decoder answer) {
        if (answer.getLong() != awaited || stopped) {
            return;
        }
        awaited = 0;
        cancelTimer();
        cursor = answer.getLong() + 1;
        List<Slice> items = answer.getList(Decoder::getBody);
        items.removeIf(item -> !wanted.contains(item.key()));
        sink.take(items, () -> {
            endTurn();
            if (!stopped && busy.getAsBoolean()) {
                // Clients come first: it rests for as long as it has worked.
                resumeAfter(Math.max(1, role.now() - stepBegan));
            } else {
                resume();
            }
        });
    }

    private void resumeAfter(long millis) {
        timer = role.office.worker().schedule(role.now() + millis, () -> {
            timer = null;
            if (awaited != 0) {
                awaited = 0;
                role.run(() -> role.unanswered(line.peer()));
            }
            endTurn();
            resume();
        });
    }

    private void resume() {
        if (!stopped) {
            role.run(this::start);
        }
    }

    void stop() {
        stopped = true;
        cancelTimer();
        endTurn();
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel();
            timer = null;
        }
    }

    private void endTurn() {
        if (hasTurn) {
            hasTurn = false;
            role.office.endTurn();
        }
    }
}
