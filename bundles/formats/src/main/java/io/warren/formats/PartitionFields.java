package io.warren.formats;

import io.warren.api.status.PartitionEvent;
import io.warren.api.status.QueueInfo;
import io.warren.api.status.SideForecast;
import io.warren.api.status.StrategyInfo;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** The fields of partition strategies and their history. */
public final class PartitionFields {
    public static final Catalog<StrategyInfo> STRATEGY = Catalog.<StrategyInfo>empty()
            .with("name", StrategyInfo::name)
            .with("version", StrategyInfo::version)
            .with("active", StrategyInfo::active)
            .with("pinned", StrategyInfo::pinned)
            .with("shadow", StrategyInfo::shadow)
            .with("settings", StrategyInfo::settings)
            .with("nodes", StrategyInfo::nodes);

    public static final Catalog<PartitionEvent> EVENT = Catalog.<PartitionEvent>empty()
            .with("time", event -> event.time().truncatedTo(ChronoUnit.MILLIS).toString())
            .with("node", PartitionEvent::node)
            .with("kind", PartitionEvent::kind)
            .with("text", PartitionEvent::text);

    private static final Catalog<QueueInfo> QUEUE = Catalog.<QueueInfo>empty()
            .with("vhost", QueueInfo::virtualHost)
            .with("name", queue -> queue.definition().name());

    public static final Catalog<SideForecast> FORECAST = Catalog.<SideForecast>empty()
            .with("nodes", SideForecast::nodes)
            .with("verdict", PartitionFields::verdict)
            .with("reason", SideForecast::reason)
            .with("queues", side -> QUEUE.views(side.queues()));

    private PartitionFields() {}

    public static String verdict(SideForecast side) {
        return side.fate().name().toLowerCase(Locale.ROOT);
    }
}
