package io.warren.server.conf;

import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds cluster settings that are each well-formed, and with which no cluster could form. */
final class ClusterCheck {
    private final Map<String, Entry> entries;
    private final Settings settings;
    private final Findings findings;

    /** @param settings the values of those entries that are well-formed */
    ClusterCheck(Map<String, Entry> entries, Settings settings, Findings findings) {
        this.entries = entries;
        this.settings = settings;
        this.findings = findings;
    }

    void run(String nodeName, boolean secretGiven) {
        Map<Entry, ClusterSettings.Seed> members = members();
        Optional<Entry> first = members.keySet().stream().findFirst();
        if (!secretGiven) {
            first.or(() -> Optional.ofNullable(entries.get(ClusterSettings.ZOOKEEPER.key())))
                    .ifPresent(entry -> mistake(
                            entry, "a cluster needs a secret; give every node the same " + Conf.SECRET_VARIABLE));
        }
        if (members.values().stream().noneMatch(member -> member.name().equals(nodeName))) {
            first.ifPresent(entry ->
                    mistake(entry, "the list lacks this node, " + nodeName + "; add it, or set WARREN_NODENAME"));
        }
        findRepeats(members);
    }

    private void findRepeats(Map<Entry, ClusterSettings.Seed> members) {
        Set<String> names = new HashSet<>();
        Map<InetSocketAddress, String> byAddress = new HashMap<>();
        members.forEach((entry, member) -> {
            String other = byAddress.putIfAbsent(member.address(), member.name());
            if (!names.add(member.name())) {
                mistake(entry, member.name() + " is listed twice");
            } else if (other != null) {
                mistake(entry, other + " has the same host and port; write name@host:port, with ports ten apart");
            }
        });
    }

    /** In the order of the file, and none if any is malformed, which has been reported and would only mislead. */
    private Map<Entry, ClusterSettings.Seed> members() {
        String prefix = ClusterSettings.SEED.key() + ".";
        Map<String, ClusterSettings.Seed> wellFormed = settings.members(ClusterSettings.SEED);
        Map<Entry, ClusterSettings.Seed> members = new LinkedHashMap<>();
        for (Entry entry : entries.values()) {
            if (entry.key().startsWith(prefix)) {
                ClusterSettings.Seed member = wellFormed.get(entry.key().substring(prefix.length()));
                if (member == null) {
                    return Map.of();
                }
                members.put(entry, member);
            }
        }
        return members;
    }

    private void mistake(Entry entry, String reason) {
        findings.mistake(entry.location(), entry.key() + ": " + reason);
    }
}
