package io.warren.cluster;

import io.warren.api.LogText;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs who was turned away and why: each line once a minute, and only so many lines, however often anyone dials. */
final class RefusalLog {
    private static final Logger LOG = LoggerFactory.getLogger(RefusalLog.class);
    private static final long PERIOD_NANOS = TimeUnit.MINUTES.toNanos(1);
    private static final int LINES_PER_PERIOD = 32;

    private final Set<String> logged = new HashSet<>();
    private long periodStart = System.nanoTime();

    void refused(String caller, Verdict verdict) {
        log("Refused a cluster connection from " + caller, verdict);
    }

    void refusedBy(String node, Verdict verdict) {
        log("Cannot connect to " + node, verdict);
    }

    private void log(String event, Verdict verdict) {
        long now = System.nanoTime();
        if (now - periodStart > PERIOD_NANOS) {
            periodStart = now;
            logged.clear();
        }
        String line = LogText.printable(event + ": " + verdict.reason());
        if (logged.size() >= LINES_PER_PERIOD || !logged.add(line)) {
            return;
        }
        if (verdict.kind() == Verdict.Kind.NOT_NOW) {
            LOG.info("{}", line);
        } else {
            LOG.warn("{}", line);
        }
    }
}
