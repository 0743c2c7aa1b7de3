package io.warren.api.status;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The copies of a mirrored queue: those that its master names, or without one those that the most advanced copy does.
 *
 * @param master the name of the node that has the master, or had it last as far as the nodes that answered know
 * @param masterRuns whether it is known to run the queue
 * @param mirrors those that are synchronised first, and of them the eldest; with those that have stopped and may return
 */
public record MirroringInfo(String master, boolean masterRuns, List<MirrorInfo> mirrors) implements Replication {
    @Override
    public @Nullable String leader() {
        return masterRuns ? master : null;
    }

    /** The names of the nodes whose mirrors are running. */
    public List<String> running() {
        return runningMirrors().map(MirrorInfo::node).toList();
    }

    /** Those of them that could take over without loss. */
    public List<String> synchronised() {
        return runningMirrors()
                .filter(MirrorInfo::synchronised)
                .map(MirrorInfo::node)
                .toList();
    }

    public boolean isSynchronising() {
        return runningMirrors().anyMatch(MirrorInfo::copying);
    }

    /** How many messages the running mirror that is furthest behind has yet to be given. */
    public long lacking() {
        return runningMirrors().mapToLong(MirrorInfo::lacking).max().orElse(0);
    }

    /** Whether a node has the only copy that is both running and complete, or one that has yet to be merged. */
    public boolean dependsOn(String node) {
        if (mirrors.stream()
                .anyMatch(mirror -> mirror.unmerged() && mirror.node().equals(node))) {
            return true;
        }
        return node.equals(master)
                ? synchronised().isEmpty()
                : !masterRuns && synchronised().equals(List.of(node));
    }

    private Stream<MirrorInfo> runningMirrors() {
        return mirrors.stream().filter(MirrorInfo::running);
    }
}
