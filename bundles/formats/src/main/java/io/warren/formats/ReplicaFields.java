package io.warren.formats;

import io.warren.api.status.ReplicaInfo;
import io.warren.api.status.ReplicaOutcome;
import io.warren.api.status.StopCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** The fields of reports about replicas, under RabbitMQ's names. */
public final class ReplicaFields {
    public static final String READABLE_NAME = "readable_name";

    public static final Catalog<ReplicaInfo> REPLICA = Catalog.<ReplicaInfo>empty()
            .with("Node Name", ReplicaInfo::node)
            .with("Raft State", ReplicaFields::state)
            .with("Membership", replica -> replica.voter() ? "voter" : "promotable")
            .with("Last Log Index", figure(ReplicaInfo.Progress::lastIndex))
            .with("Last Written", figure(ReplicaInfo.Progress::syncedIndex))
            // An entry is applied as it commits.
            .with("Last Applied", figure(ReplicaInfo.Progress::commitIndex))
            .with("Commit Index", figure(ReplicaInfo.Progress::commitIndex))
            .with("Snapshot Index", figure(ReplicaInfo.Progress::snapshotIndex))
            .with("Term", figure(ReplicaInfo.Progress::term));

    public static final Catalog<ReplicaOutcome> OUTCOME = Catalog.<ReplicaOutcome>empty()
            .with("vhost", ReplicaOutcome::virtualHost)
            .with("name", ReplicaOutcome::queue)
            .with("size", outcome -> Objects.<Object>requireNonNullElse(outcome.size(), "?"))
            .with("result", outcome -> outcome.error() == null ? "ok" : "error: " + outcome.error());

    private ReplicaFields() {}

    /** What a failed check names. Queues that the caller may not see are only counted. */
    public static List<Map<String, String>> endangered(StopCheck check, String queueType) {
        List<Map<String, String>> entries = new ArrayList<>();
        for (StopCheck.Queue queue : check.queues()) {
            entries.add(Map.of(
                    READABLE_NAME,
                    describe(queue.virtualHost(), queue.name()),
                    "name",
                    queue.name(),
                    "virtual_host",
                    queue.virtualHost(),
                    "type",
                    queueType));
        }
        int hidden = check.queueCount() - check.queues().size();
        if (hidden > 0) {
            entries.add(Map.of(READABLE_NAME, hidden + " of the queues in other vhosts", "type", queueType));
        }
        if (check.ensemble()) {
            entries.add(Map.of(READABLE_NAME, "the ZooKeeper ensemble", "name", "zookeeper", "type", "process"));
        }
        return entries;
    }

    public static String describe(String virtualHost, String queue) {
        return "queue '" + queue + "' in vhost '" + virtualHost + "'";
    }

    /** RabbitMQ's words: it has no state for a learner, and {@code noproc} is a replica that is not running. */
    private static String state(ReplicaInfo replica) {
        ReplicaInfo.Progress progress = replica.progress();
        if (progress == null) {
            return "noproc";
        }
        return progress.role().equals("learner") ? "follower" : progress.role();
    }

    private static Catalog.Field<ReplicaInfo> figure(ToLongFunction<ReplicaInfo.Progress> reader) {
        return replica -> replica.progress() == null ? null : reader.applyAsLong(replica.progress());
    }
}
