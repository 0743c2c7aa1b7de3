package io.warren.curator.formation;

import io.warren.curator.roster.Roster;
import io.warren.spi.config.ClusterSettings;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules by which nodes form a cluster, as a pure function of what they say of themselves. */
public final class Formation {
    /** All who see the same nodes choose the same founder. */
    private static final Comparator<Standing> FOUNDER_FIRST = Comparator.<Standing, Boolean>comparing(
                    node -> !node.holdsData())
            .thenComparing(node -> !node.member().disc())
            .thenComparing(Standing::name);

    private Formation() {}

    /**
     * What a node that is in no cluster should do next.
     *
     * @param others the other listed nodes
     */
    public static Verdict decide(Standing self, Survey others) {
        if (others.answers().stream().anyMatch(node -> node.name().equals(self.name()))) {
            return new Verdict.Refuse(nameTaken(self.name()));
        }
        List<Standing> members =
                others.answers().stream().filter(node -> node.roster() != null).toList();
        return members.isEmpty() ? found(self, others) : join(self, members);
    }

    public static String nameTaken(String name) {
        return "another node named " + name + " is running; give this one a name of its own";
    }

    public static String otherEnsemble(boolean clusterEmbeds) {
        return clusterEmbeds
                ? "the cluster embeds ZooKeeper, but this node sets " + ClusterSettings.ZOOKEEPER.key()
                : "the cluster uses an existing ZooKeeper, but this node does not set "
                        + ClusterSettings.ZOOKEEPER.key();
    }

    private static Verdict join(Standing self, List<Standing> members) {
        Optional<Roster> seated = members.stream()
                .map(Formation::roster)
                .filter(roster -> roster.find(self.member().id()).isPresent())
                .max(Comparator.comparingLong(Roster::revision));
        if (seated.isPresent()) {
            return new Verdict.Enter(seated.get());
        }
        List<Standing> knowTheName = members.stream()
                .filter(node -> roster(node).find(self.name()).isPresent())
                .toList();
        List<Standing> sponsors = knowTheName.isEmpty() ? members : knowTheName;
        if (sponsors.stream().map(node -> roster(node).cluster()).distinct().count() > 1) {
            return new Verdict.Wait("the listed nodes " + names(sponsors) + " belong to different clusters");
        }
        if (self.holdsData()) {
            return new Verdict.Refuse("this node holds data of its own, which it would lose by joining the cluster of "
                    + names(sponsors) + "; empty its data folder, or start it without the list of nodes");
        }
        return new Verdict.Apply(
                sponsors.stream().map(node -> node.member().peer()).toList());
    }

    /** A node that is away may be in a cluster already, so nothing is founded without it. */
    private static Verdict found(Standing self, Survey others) {
        if (!others.problems().isEmpty()) {
            return new Verdict.Wait(
                    "a new cluster needs every listed node, and " + String.join("; ", others.problems()));
        }
        if (!self.listed().isEmpty() && !self.listed().contains(self.name())) {
            return new Verdict.Wait(
                    "this node is not in its own list, and " + names(others.answers()) + " have yet to form a cluster");
        }
        for (Standing other : others.answers()) {
            if (!other.listed().equals(self.listed())) {
                return new Verdict.Wait(other.name() + " has another list of nodes: " + new TreeSet<>(other.listed()));
            }
            if (other.embedded() != self.embedded()) {
                return new Verdict.Wait(
                        "only one of this node and " + other.name() + " sets " + ClusterSettings.ZOOKEEPER.key());
            }
        }
        List<Standing> all = Stream.concat(Stream.of(self), others.answers().stream())
                .sorted(FOUNDER_FIRST)
                .toList();
        List<Standing> holders = all.stream().filter(Standing::holdsData).toList();
        if (holders.size() > 1) {
            return new Verdict.Wait(names(holders)
                    + " each hold data, and a cluster can start from only one; empty the others' data folders");
        }
        return all.get(0).equals(self)
                ? new Verdict.Found(all.stream().map(Standing::member).toList())
                : new Verdict.Wait(all.get(0).name() + " is to found the cluster");
    }

    private static Roster roster(Standing member) {
        return Objects.requireNonNull(member.roster());
    }

    private static String names(List<Standing> nodes) {
        return nodes.stream().map(Standing::name).collect(Collectors.joining(", "));
    }
}
