package io.warren.core.placement;

import io.warren.api.LogText;
import io.warren.api.definition.Policy;
import io.warren.core.host.HostedQueue;
import io.warren.core.policy.CoreKeys;
import io.warren.core.session.Node;
import io.warren.core.topology.Change;
import io.warren.core.topology.Kind;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Membership;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * The coordinator's repair of quorum queues' groups. It surveys them when members, links or policies change, and then ever more seldom. Two
 * coordinators do no harm, as a leader refuses a step that was planned for another state of its group. Used on one thread.
 */
final class Repairer {
    private static final Logger LOG = LoggerFactory.getLogger(Repairer.class);
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

    /** What can give a settled group something to repair. */
    private record Situation(Membership membership, Map<UUID, Set<UUID>> links, List<Policy> policies) {}

    private final Node node;
    private final Keepers keepers;
    private final Executor thread;
    private final Repairs repairs = new Repairs();
    private @Nullable Situation surveyed;
    private long surveyedAt;
    private Duration pause = SHORTEST_PAUSE;
    private boolean warnedSinceSurvey;

    Repairer(Node node, Keepers keepers, Executor thread) {
        this.node = node;
        this.keepers = keepers;
        this.thread = thread;
    }

    /** Costs next to nothing unless a survey is due. */
    void tick() {
        Membership membership = node.cluster().membership();
        if (!node.links().self().id().equals(membership.coordinator())) {
            surveyed = null;
            repairs.giveUp();
            return;
        }

        Situation now = new Situation(
                membership,
                node.links().reachability(),
                node.catalog().entries().under(Kind.POLICY).toList());
        if (!now.equals(surveyed)) {
            pause = SHORTEST_PAUSE;
            survey(now);
        } else if (System.nanoTime() - surveyedAt >= pause.toNanos()) {
            pause = Duration.ofMillis(Math.min(2 * pause.toMillis(), LONGEST_PAUSE.toMillis()));
            survey(now);
        }
    }

    private void survey(Situation now) {
        surveyed = now;
        surveyedAt = System.nanoTime();
        warnedSinceSurvey = false;
        takeUpTargets();

        Survey survey = keepers.survey();
        List<Member> members = now.membership().members();
        Map<UUID, Nodes> views = new HashMap<>();
        repairs.surveyed(
                survey.groups().values().stream()
                        .filter(group -> !group.mirrored() && agreesOnSize(group))
                        .toList(),
                leader -> views.computeIfAbsent(leader, id -> survey.nodesAround(id, members, now.links())));
        work();
    }

    /** If not, one of the two nodes is behind with the definitions. */
    private boolean agreesOnSize(Group group) {
        return group.queue()
                .findIn(node.catalog())
                .filter(queue -> queue.wantedCopies() == group.wanted())
                .isPresent();
    }

    /** A target becomes the queue's own size, so that taking the policy away again costs it no replica. */
    private void takeUpTargets() {
        try {
            if (!raisesToTargets().isEmpty()) {
                node.catalog().change(this::raisesToTargets).join();
            }
        } catch (CompletionException e) {
            LOG.warn("Queues could not take up their target-group-size: {}", LogText.printable(Stages.reasonOf(e)));
        }
    }

    private List<Change> raisesToTargets() {
        List<Change> changes = new ArrayList<>();
        for (VirtualHost host : node.catalog().hosts()) {
            for (HostedQueue queue : host.queues()) {
                if (QueueRef.isQuorum(queue.spec().placement())) {
                    CoreKeys.TARGET_GROUP_SIZE
                            .in(queue.effective().arguments())
                            .filter(target -> target > queue.wantedCopies())
                            .ifPresent(target ->
                                    changes.add(new Change.ResizeQueue(host.name(), queue.name(), target.intValue())));
                }
            }
        }
        return changes;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The last stage takes any failure.
    private void work() {
        for (Repairs.Job job : repairs.start()) {
            Group group = job.group();
            keepers.orders
                    .send(group.leader(), new Order(group.queue(), job.step(), group))
                    .thenAcceptAsync(after -> done(job, after), thread)
                    .exceptionallyAsync(
                            failure -> {
                                failed(job, failure);
                                return null;
                            },
                            thread);
        }
    }

    private void done(Repairs.Job job, Group after) {
        LOG.info("Repair {}", describe(job, "added", "removed"));
        // What follows may have to wait for a replica to be current, which only a survey shows.
        pause = SHORTEST_PAUSE;
        repairs.done(job, after);
        work();
    }

    /** Thousands may fail for one reason, so only the first of each survey is a warning. */
    private void failed(Repairs.Job job, Throwable failure) {
        boolean tried = !NotYet.is(failure);
        LOG.atLevel(tried && !warnedSinceSurvey ? Level.WARN : Level.DEBUG)
                .log(
                        "Repair could not {}, and will try again: {}",
                        describe(job, "add", "remove"),
                        LogText.printable(Stages.reasonOf(failure)));
        warnedSinceSurvey |= tried;
        repairs.failed(job, tried);
        work();
    }

    private String describe(Repairs.Job job, String adding, String removing) {
        return LogText.printable((job.step().kind() == Step.Kind.ADD ? adding : removing) + " the replica of "
                + job.group().queue() + " on node "
                + Nodes.of(node.cluster(), node.links()).nameOf(job.step().node()));
    }
}
