package io.warren.core.placement;

import io.warren.core.host.HostedQueue;
import io.warren.core.host.Placement;
import io.warren.core.topology.VirtualHost;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * About how many queues each node leads and has replicas of. It adds what it places, and counts anew so seldom that a declare
 * pays for looking at a few dozen queues, however many there are. Replicas are counted where they were founded.
 */
final class Headcount {
    private static final int QUEUES_PER_DECLARE = 64;
    private static final Duration OLDEST = Duration.ofSeconds(5);

    private final Supplier<Collection<VirtualHost>> hosts;
    private Load leaders = new Load();
    private Load replicas = new Load();
    private long counted;
    private long placedSince;
    private long countedVersion = -1;
    private long countedAt = System.nanoTime();

    Headcount(Supplier<Collection<VirtualHost>> hosts) {
        this.hosts = hosts;
    }

    Load leaders() {
        return leaders;
    }

    Load replicas() {
        return replicas;
    }

    void placed(UUID leader, List<UUID> founders) {
        leaders.add(leader);
        founders.forEach(replicas::add);
        placedSince++;
    }

    void refresh(Nodes nodes) {
        if (System.nanoTime() - countedAt >= OLDEST.toNanos()) {
            count(nodes);
        } else if (placedSince * QUEUES_PER_DECLARE >= counted && version() != countedVersion) {
            // Not while the definitions stand still: an import places all its queues before the first can be counted.
            count(nodes);
        }
    }

    private void count(Nodes nodes) {
        Map<String, UUID> byName = new HashMap<>();
        nodes.all().forEach(member -> byName.put(member.name(), member.id()));
        leaders = new Load();
        replicas = new Load();
        counted = 0;
        for (VirtualHost host : hosts.get()) {
            host.queues().forEach(queue -> count(queue, byName));
        }
        placedSince = 0;
        countedVersion = version();
        countedAt = System.nanoTime();
    }

    private void count(HostedQueue queue, Map<String, UUID> byName) {
        Placement placement = queue.spec().placement();
        UUID leader = queue.leader();
        if (leader == null) {
            leader = placement.isReplicated() ? placement.founders().get(0) : byName.get(placement.home());
        }
        if (leader != null) {
            leaders.add(leader);
        }
        placement.founders().forEach(replicas::add);
        counted++;
    }

    private long version() {
        return hosts.get().stream().mapToLong(VirtualHost::version).sum();
    }
}
