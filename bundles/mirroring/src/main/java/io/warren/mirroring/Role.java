package io.warren.mirroring;

import io.warren.spi.election.Mandate;
import io.warren.spi.partition.Side;
import io.warren.spi.post.Office;
import io.warren.spi.replication.Worker;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a copy is doing: seeking a master, following one, or being one. Once a role is over, nothing that it has set going reaches it
 * any more.
 */
abstract class Role {
    /** How long another copy may owe an answer before it is given up on. */
    static final long SILENCE_MILLIS = 10_000;

    /** How long the elections may go unanswered before a side that stands apart does without them. */
    private static final long FORK_MILLIS = 3000;

    private static final long NO_ALARM = Long.MAX_VALUE;

    final MirrorReplica replica;
    final Copy copy;
    final Office office;
    final UUID self;
    final Backoff backoff = new Backoff(500);

    /** Whether a call to the elections is under way. */
    boolean asking;

    long pausedUntil;

    private Worker.@Nullable Timer alarm;
    private long alarmTime = NO_ALARM;
    private long unansweredSince = NO_ALARM;
    private boolean reviewDue;
    private boolean over;

    Role(MirrorReplica replica) {
        this.replica = replica;
        this.copy = replica.copy();
        this.office = replica.office;
        this.self = replica.self;
    }

    /** Called once it is the replica's role. */
    abstract void begin();

    /** Decides what to do now. It follows every change of links, members and policy. */
    abstract void review();

    abstract void received(Kind.Received letter);

    abstract void linked(UUID node);

    abstract void lost(UUID node);

    /** A step of a transfer has waited in vain, and will be asked for again unless the transfer is stopped. */
    void unanswered(UUID node) {}

    /** More of the copy is on disk. */
    abstract void synced();

    /** Null until it has heard of one. */
    abstract @Nullable Mandate mandate();

    void end() {
        over = true;
        clearAlarm();
    }

    final boolean isOver() {
        return over;
    }

    final long now() {
        return office.worker().now();
    }

    final boolean isLinked(UUID node) {
        return office.routeTo(node) != null;
    }

    final void reviewSoon() {
        if (!reviewDue) {
            reviewDue = true;
            office.atEndOfBatch(() -> {
                reviewDue = false;
                run(this::review);
            });
        }
    }

    /** Has it reviewed at a time, or sooner. */
    final void reviewAt(long time) {
        if (time < alarmTime) {
            clearAlarm();
            alarmTime = time;
            alarm = office.worker().schedule(time, () -> {
                alarm = null;
                alarmTime = NO_ALARM;
                run(this::review);
            });
        }
    }

    final void clearAlarm() {
        if (alarm != null) {
            alarm.cancel();
            alarm = null;
            alarmTime = NO_ALARM;
        }
    }

    final void run(Runnable work) {
        if (!over) {
            replica.guard(work);
        }
    }

    /** Whether this side is told to serve, and cannot reach the elections. If that may soon be so, it is reviewed then. */
    final boolean mustFork() {
        if (unansweredSince == NO_ALARM || replica.nodes.stance() != Side.Stance.APART) {
            return false;
        } else if (now() < unansweredSince + FORK_MILLIS) {
            reviewAt(unansweredSince + FORK_MILLIS);
        }
        return now() >= unansweredSince + FORK_MILLIS;
    }

    /** Ends a call to the elections that came to nothing, and has it reviewed when the next may be made. */
    final void pause() {
        asking = false;
        pausedUntil = now() + backoff.next();
        reviewAt(pausedUntil);
    }

    /** Hears, on the worker, what the elections have stored, or that they could not be reached. */
    final void await(CompletionStage<Optional<Mandate>> answer, Consumer<Mandate> stored, Runnable unknown) {
        unansweredSince = Math.min(unansweredSince, now());
        if (replica.nodes.stance() == Side.Stance.APART && now() < unansweredSince + FORK_MILLIS) {
            reviewAt(unansweredSince + FORK_MILLIS);
        }
        var unused = answer.whenCompleteAsync(
                (found, failure) -> run(() -> {
                    if (failure == null) {
                        unansweredSince = NO_ALARM;
                        stored.accept(found.orElseGet(replica::foundingMandate));
                    } else {
                        unknown.run();
                    }
                }),
                office.worker());
    }
}
