package io.warren.resolver;

import io.warren.api.BrokerException;
import io.warren.spi.config.PartitionSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Makes the cluster's first choice of strategy, follows deployments while none is pinned, and fetches what is chosen. */
final class Choosing {
    /** How long the first choice waits to hear of every member's roles. */
    private static final long FOUNDING_MILLIS = 5000;
    /** How long a starting node waits for a strategy that it lacks, which may yet come from its deploy folder. */
    private static final long MISSING_MILLIS = 10_000;
    /** An update of a bundle removes it for a moment. */
    private static final long SETTLE_MILLIS = 1000;

    private static final long FETCH_AGAIN_MILLIS = 5000;

    private record Fetch(CompletableFuture<String> failure, long begunAt) {}

    private final Surroundings node;
    private final Facts facts;
    private final Loop loop;
    private final Executor worker;
    private final Narrator narrator;
    private final long since = Loop.now();
    private final Map<String, Fetch> fetches = new HashMap<>();
    private Set<Stock> stocks = Set.of();
    private long stocksSince;
    private boolean compared;

    Choosing(Surroundings node, Facts facts, Loop loop, Executor worker, Narrator narrator) {
        this.node = node;
        this.facts = facts;
        this.loop = loop;
        this.worker = worker;
        this.narrator = narrator;
    }

    /** Gives the reason if a node that is starting should not be judged yet. */
    Optional<String> step(Roll roll) {
        Optional<Choice> committed = facts.choice(Facts.ACTIVE);
        if (committed.isEmpty()) {
            return Optional.of(found(roll));
        }
        Choice active = committed.get();
        Optional<Choice> shadow = facts.choice(Facts.SHADOW);
        narrator.tell(active, shadow);
        compareWithConfiguration(active);
        shadow.ifPresent(this::fetch);
        if (roll.hasHeardAll() && roll.words().values().stream().allMatch(Word::booted)) {
            followDeployments(roll, active);
        }
        if (roll.own().stock().find(active.name()).isPresent()) {
            return Optional.empty();
        }
        boolean fetching = fetch(active);
        return fetching || !loop.hasPassed(since + MISSING_MILLIS) ? Optional.of(awaiting(active)) : Optional.empty();
    }

    private String found(Roll roll) {
        Optional<String> named = node.settings().find(PartitionSettings.STRATEGY);
        Choice choice = node.configured(named.orElse(Choice.DEFAULT), named.isPresent());
        // A cluster of one has yet to meet the members that its settings speak of.
        boolean checked = named.isPresent() && roll.members().size() > 1;
        if (checked && node.shelf().stock().find(choice.name()).isEmpty()) {
            fetch(choice);
            return awaiting(choice);
        }
        if (roll.leads(any -> true) && (roll.hasHeardAll() || loop.hasPassed(since + FOUNDING_MILLIS))) {
            Optional<String> refusal = checked ? node.refusal(choice, roll) : Optional.empty();
            refusal.ifPresentOrElse(
                    reason -> node.failed().accept("its partition strategy cannot work: " + reason),
                    () -> facts.activate(Optional.empty(), choice));
        }
        return "the cluster has yet to choose its partition strategy";
    }

    private void followDeployments(Roll roll, Choice active) {
        Set<Stock> present = Set.copyOf(roll.stocks());
        if (!present.equals(stocks)) {
            stocks = present;
            stocksSince = Loop.now();
        }
        if (!roll.leads(any -> true) || !loop.hasPassed(stocksSince + SETTLE_MILLIS)) {
            return;
        }
        Choice due = active.pinned() ? active : node.byRank(roll, Optional.of(active));
        Choice next = Ranking.agreed(roll.stocks(), due.name()).map(due::as).orElse(due);
        if (!next.equals(active)) {
            facts.activate(Optional.of(active), next);
        }
        warnOfUnworkable(roll, active);
    }

    /** Either the active strategy, whose members have changed, or one that its rank would otherwise activate. */
    private void warnOfUnworkable(Roll roll, Choice active) {
        Choice best = Ranking.candidates(roll.stocks(), Optional.of(active.name())).stream()
                .findFirst()
                .filter(offer -> !active.pinned() && !active.names(offer.name()))
                .map(offer -> node.configured(offer.name(), false))
                .orElse(active);
        narrator.warn(
                "unworkable",
                node.refusal(best, roll)
                        .filter(reason -> roll.members().size() > 1)
                        .map(reason -> "a strategy cannot work for the present members: " + reason)
                        .orElse(""));
    }

    private void compareWithConfiguration(Choice active) {
        if (compared) {
            return;
        }
        compared = true;
        Optional<String> named = node.settings().find(PartitionSettings.STRATEGY);
        Choice own = node.configured(named.orElse(active.name()), true);
        if (!active.names(own.name())
                || !active.settings().entrySet().containsAll(own.settings().entrySet())) {
            narrator.warn(
                    "configuration",
                    "this node's " + PartitionSettings.STRATEGY + " of " + own
                            + " is ignored, as the cluster has chosen " + active
                            + "; set_partition_strategy changes that");
        }
    }

    /** Has a missing strategy installed in the background, and says whether that is under way. */
    private boolean fetch(Choice choice) {
        Stock stock = node.shelf().stock();
        String name = choice.name();
        if (stock.find(name).isPresent() || (!choice.pinned() && stock.hasWithdrawn(name))) {
            fetches.remove(name);
            return false;
        }
        Fetch last = fetches.get(name);
        if (last != null) {
            if (!last.failure().isDone()) {
                return true;
            }
            narrator.warn("fetching " + name, last.failure().join());
            if (!loop.hasPassed(last.begunAt() + FETCH_AGAIN_MILLIS)) {
                return false;
            }
        }
        CompletableFuture<String> failure = CompletableFuture.supplyAsync(
                        () -> node.shelf().fetch(name), worker)
                .handle((offer, thrown) -> thrown == null ? "" : reasonOf(BrokerException.unwrap(thrown)));
        fetches.put(name, new Fetch(failure, Loop.now()));
        var unused = failure.thenRun(loop::wake);
        return true;
    }

    private static String reasonOf(Throwable failure) {
        return failure instanceof BrokerException refusal ? refusal.detail() : failure.toString();
    }

    private static String awaiting(Choice choice) {
        return "the partition strategy " + choice.name() + " has yet to be installed";
    }
}
