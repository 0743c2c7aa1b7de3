package io.warren.amqp;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Decides, at intervals, whether an open connection needs a heartbeat or is to be given up. It is handed the time. */
final class Liveness {
    /** How long a client may neither read what it is sent nor show that it is working. */
    static final Duration READ_PATIENCE = Duration.ofSeconds(60);

    /** How long a client may leave a body unfinished while others wait for its memory. */
    static final Duration BODY_PATIENCE = Duration.ofSeconds(10);

    private static final long LONGEST_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(5);

    enum Verdict {
        WELL,
        SEND_HEARTBEAT,
        SILENT,
        NOT_READING,
        STALLED_IN_BODY
    }

    /**
     * A connection's counters and state at one moment.
     *
     * @param reads how much the socket has given
     * @param frames how many frames arrived on channels
     * @param writes how often the socket took something
     * @param paused whether the broker itself has stopped reading
     */
    record Sample(long reads, long frames, long writes, boolean paused, boolean keepingUp, boolean holdsUpOthers) {}

    private final long heartbeatNanos;
    private Sample previous = new Sample(0, 0, 0, false, true, false);
    private long lastHeard;
    private long lastFrame;
    private long lastWritten;
    private long lastKeptUp;

    Liveness(int heartbeatSeconds, long now) {
        heartbeatNanos = TimeUnit.SECONDS.toNanos(heartbeatSeconds);
        lastHeard = now;
        lastFrame = now;
        lastWritten = now;
        lastKeptUp = now;
    }

    long intervalNanos() {
        return heartbeatNanos == 0 ? LONGEST_INTERVAL_NANOS : Math.min(heartbeatNanos / 4, LONGEST_INTERVAL_NANOS);
    }

    Verdict judge(Sample sample, long now) {
        boolean working = sample.frames() != previous.frames();
        boolean wrote = sample.writes() != previous.writes();
        lastHeard = sample.paused() || sample.reads() != previous.reads() ? now : lastHeard;
        lastFrame = sample.paused() || working ? now : lastFrame;
        lastWritten = wrote ? now : lastWritten;
        lastKeptUp = sample.keepingUp() || wrote || working ? now : lastKeptUp;
        previous = sample;
        if (heartbeatNanos > 0 && now - lastHeard > 2 * heartbeatNanos) {
            return Verdict.SILENT;
        } else if (now - lastKeptUp > READ_PATIENCE.toNanos()) {
            return Verdict.NOT_READING;
        } else if (sample.holdsUpOthers() && now - lastFrame > BODY_PATIENCE.toNanos()) {
            return Verdict.STALLED_IN_BODY;
        }
        boolean quiet = heartbeatNanos > 0 && now - lastWritten + 3 * intervalNanos() / 2 >= heartbeatNanos / 2;
        return quiet && !wrote && sample.keepingUp() ? Verdict.SEND_HEARTBEAT : Verdict.WELL;
    }
}
