package io.warren.resolver;

import io.warren.api.message.FieldTable;
import io.warren.resolver.logic.Downed;
import io.warren.spi.cluster.Member;
import io.warren.spi.resolver.Governed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the cluster has committed about partitions, from the node's own copy. {@link #propose} is for the loop's thread. */
final class Facts {
    static final String ACTIVE = "partition-strategy";
    static final String SHADOW = "partition-shadow";

    private static final Logger LOG = LoggerFactory.getLogger(Facts.class);
    private static final String DOWNED = "partition-downed";
    private static final String MEMBER = "partition-member ";
    private static final long RETRY_MILLIS = 500;

    private record Proposal(CompletableFuture<Boolean> outcome, long madeAt) {}

    private final Governed node;
    private final Loop loop;
    private final Map<String, Proposal> proposals = new HashMap<>();

    Facts(Governed node, Loop loop) {
        this.node = node;
        this.loop = loop;
    }

    Optional<Choice> choice(String fact) {
        return Choice.read(node.fact(fact));
    }

    /** The default stands in while the cluster has yet to choose. */
    Choice active() {
        return choice(ACTIVE).orElse(new Choice(Choice.DEFAULT, "", false, Map.of()));
    }

    Optional<Profile> profile(Member member) {
        return Profile.read(node.fact(MEMBER + member.name()))
                .filter(profile -> profile.id().equals(member.id()));
    }

    Downed downed() {
        return downedIn(node.fact(DOWNED));
    }

    void enrol(String name, Profile profile) {
        propose(MEMBER + name, node.fact(MEMBER + name), profile.toFact());
    }

    void recount(Downed next) {
        FieldTable present = node.fact(DOWNED);
        if (downedIn(present).version() + 1 == next.version()) {
            propose(
                    DOWNED,
                    present,
                    FieldTable.of(Map.of("version", next.version(), "names", List.copyOf(next.names()))));
        }
    }

    void activate(Optional<Choice> instead, Choice next) {
        propose(ACTIVE, instead.map(Choice::toFact).orElse(FieldTable.EMPTY), next.toFact());
    }

    /** Commits a fact whatever it was, and blocks until the members that can be reached have it. */
    void overwrite(String fact, FieldTable next) {
        try {
            boolean done = false;
            while (!done) {
                done = node.commit(fact, node.fact(fact), next)
                        .toCompletableFuture()
                        .join();
            }
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Each step that still wants the change calls this again; a step follows every outcome. */
    private void propose(String fact, FieldTable expected, FieldTable next) {
        Proposal last = proposals.get(fact);
        if (last != null
                && !(last.outcome().isDone()
                        && (last.outcome().join() || loop.hasPassed(last.madeAt() + RETRY_MILLIS)))) {
            return;
        }
        CompletableFuture<Boolean> outcome = node.commit(fact, expected, next)
                .exceptionally(failure -> {
                    LOG.debug("The fact {} must wait", fact, failure);
                    return false;
                })
                .toCompletableFuture();
        proposals.put(fact, new Proposal(outcome, Loop.now()));
        var unused = outcome.thenRun(loop::wake);
    }

    private static Downed downedIn(FieldTable fact) {
        return fact.get("version") instanceof Long version && fact.get("names") instanceof List<?> names
                ? new Downed(version, names.stream().map(String::valueOf).collect(Collectors.toSet()))
                : Downed.NONE;
    }
}
