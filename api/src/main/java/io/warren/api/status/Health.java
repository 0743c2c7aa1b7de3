package io.warren.api.status;

import io.warren.api.ReplyCode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Whether the node is well.
 *
 * @param serving false while an operator has stopped it from serving clients
 * @param waiting why it has not yet caught up with its cluster, or why a partition has stopped it; else null
 * @param alarms its own, and those of the nodes that it has a link to
 */
public record Health(
        String node,
        String clusterName,
        String version,
        boolean serving,
        @Nullable String waiting,
        List<Alarm> alarms,
        List<Listener> listeners) {
    /** The RabbitMQ release whose behaviour clients and tools may count on. They read it to decide which features to use. */
    public static final String COMPATIBLE_VERSION = "3.13.7";

    public boolean inService() {
        return serving && waiting == null;
    }

    public List<Alarm> localAlarms() {
        return alarms.stream().filter(alarm -> alarm.node().equals(node)).toList();
    }

    /** Whether this node itself is short of {@code memory} or {@code disk}. */
    public boolean isLowOn(String resource) {
        return alarms.contains(new Alarm(node, resource));
    }

    /** The listeners whose certificates have run out, or will within so many days, weeks, months or years. */
    public List<Listener> expiringWithin(int count, String unit) {
        if (count < 0 || !List.of("days", "weeks", "months", "years").contains(unit)) {
            throw ReplyCode.PRECONDITION_FAILED.because("expected a number of days, weeks, months or years");
        }
        Instant horizon = Instant.now()
                .plus(ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT))
                        .getDuration()
                        .multipliedBy(Math.min(count, 1_000_000)));
        return listeners.stream()
                .filter(listener -> listener.certificateExpiry() != null
                        && listener.certificateExpiry().isBefore(horizon))
                .toList();
    }
}
