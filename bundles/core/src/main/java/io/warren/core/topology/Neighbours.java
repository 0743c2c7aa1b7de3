package io.warren.core.topology;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.core.host.HostedQueue;
import io.warren.core.host.QueueSpec;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.SharedLog;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the nodes that this one has links to abreast of its changes, and takes in theirs. Its state belongs to the catalog's thread. */
final class Neighbours implements Receiver {
    private static final Logger LOG = LoggerFactory.getLogger(Neighbours.class);
    private static final String NOTICES = "definitions";

    /** All that is ever sent on it is a request for another greeting. */
    private static final String PRESENCE = "definitions-presence";

    private static final byte[] APPLIED = {};
    private static final long ANSWER_PATIENCE_SECONDS = 15;
    private static final long GREETING_PATIENCE_MILLIS = 1500;

    private final Catalog catalog;
    private final Contents contents;
    private final Links links;
    private final Cluster cluster;
    private final ForeignQueues foreign;
    private final SharedHistory history;
    private final Absences absences;
    private final Map<String, Link> audience = new ConcurrentHashMap<>();
    private final Map<String, CompletableFuture<Boolean>> greetings = new ConcurrentHashMap<>();
    private final List<Registration> registrations = new ArrayList<>();
    private boolean greetingDue;

    Neighbours(Catalog catalog, Contents contents, DefinitionLog copy, Links links, Cluster cluster) {
        this.catalog = catalog;
        this.contents = contents;
        this.links = links;
        this.cluster = cluster;
        this.foreign = new ForeignQueues(contents);
        this.history = new SharedHistory(contents, copy, cluster, links, this);
        this.absences = new Absences(catalog, links, cluster, foreign, audience::containsKey);
    }

    SharedHistory history() {
        return history;
    }

    /** Called once the node has first caught up, so that what the others tell it finds its place. */
    void start() {
        registrations.add(links.serve(
                NOTICES, (caller, request) -> catalog.submit(() -> take(caller, Notice.decode(request)))));
        registrations.add(links.listen(PRESENCE, this));
        registrations.add(cluster.definitions().watch(this::catchUpSoon));
        registrations.add(cluster.watch(() -> catalog.run(history::typeMayHaveChanged)));
        cluster.membership().members().forEach(member -> absences.noticed(member.name()));
        catchUpSoon();
    }

    void stop() {
        registrations.forEach(Registration::close);
    }

    /** On any thread: whether a queue's node is away. Taking an exclusive queue's name destroys nothing, so that needs no proof. */
    boolean isAbandoned(QueueSpec queue) {
        String home = queue.placement().home();
        return !audience.containsKey(home)
                && !home.equals(links.self().name())
                && (queue.definition().exclusive() || absences.seemsDown(home));
    }

    /** Waits a moment for the other members to say which exclusive queues they have, or a publish here would pass those by. */
    void awaitGreetings() {
        CompletableFuture.allOf(cluster.membership().members().stream()
                        .filter(member -> !member.id().equals(links.self().id()))
                        .map(member -> greetingOf(member.name()))
                        .toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, GREETING_PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }

    private CompletableFuture<Boolean> greetingOf(String node) {
        return greetings.computeIfAbsent(node, unheard -> new CompletableFuture<>());
    }

    CompletableFuture<Void> announce(SharedLog.Position at, byte[] entry) {
        return tellAll(new Notice(Notice.Subject.ENTRY, at, entry));
    }

    /** The stage fails with RESOURCE_LOCKED if a queue's name turns out to be taken on another node. */
    CompletableFuture<Void> announceOwn(List<Change> changes) {
        if (changes.stream().anyMatch(Change.RemoveQueue.class::isInstance)) {
            catalog.run(this::askAgain);
        }
        return changes.isEmpty()
                ? CompletableFuture.completedFuture(null)
                : tellAll(notice(Notice.Subject.OWN_CHANGES, changes));
    }

    /** An exclusive queue, or one of its bindings, had to give way to another change. */
    void displaced(HostedQueue queue) {
        String home = queue.spec().placement().home();
        if (!home.equals(links.self().name())) {
            foreign.markIncomplete(home);
        } else if (!greetingDue) {
            greetingDue = true;
            catalog.run(() -> {
                greetingDue = false;
                audience.values().forEach(this::greet);
            });
        }
    }

    void sharedChanged() {
        askAgain();
    }

    private void askAgain() {
        for (String node : foreign.takeIncomplete()) {
            Optional.ofNullable(audience.get(node))
                    .ifPresent(link -> link.send(PRESENCE, Lane.DATA, Payload.of(APPLIED)));
        }
    }

    private Notice notice(Notice.Subject subject, List<Change> changes) {
        return new Notice(
                subject,
                Objects.requireNonNullElse(history.position(), Notice.NOWHERE),
                ChangeCodec.encodeChecked(changes));
    }

    private CompletableFuture<Void> tellAll(Notice notice) {
        byte[] bytes = notice.encode();
        return CompletableFuture.allOf(audience.values().stream()
                        .map(link -> tell(link, bytes))
                        .toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, ANSWER_PATIENCE_SECONDS, TimeUnit.SECONDS);
    }

    /** A node that cannot be told finds out by itself. */
    private static CompletableFuture<byte[]> tell(Link link, byte[] notice) {
        return link.call(NOTICES, Lane.DATA, notice).exceptionally(failure -> {
            if (BrokerException.unwrap(failure) instanceof BrokerException refusal
                    && refusal.code() == ReplyCode.RESOURCE_LOCKED) {
                throw refusal;
            }
            return APPLIED;
        });
    }

    private void greet(Link link) {
        List<Change> own =
                contents.snapshot(subject -> subject.belongsTo(links.self().name()));
        var unused = tell(link, notice(Notice.Subject.GREETING, own).encode());
    }

    private byte[] take(Peer sender, Notice notice) {
        if (notice.subject() == Notice.Subject.ENTRY) {
            if (!history.accept(notice.position(), notice.changes())) {
                history.catchUp();
            }
            return APPLIED;
        }
        List<Change> changes = ChangeCodec.decode(ByteBuffer.wrap(notice.changes()));
        if (notice.subject() == Notice.Subject.GREETING) {
            if (history.isBehind(notice.position())) {
                tryCatchingUp();
            }
            foreign.replace(sender.name(), changes);
            greetingOf(sender.name()).complete(true);
        } else if (!foreign.update(sender.name(), changes)) {
            throw ReplyCode.RESOURCE_LOCKED.because(
                    "a queue of that name was declared on node " + links.self().name());
        } else if (changes.stream().anyMatch(Change.RemoveQueue.class::isInstance)) {
            askAgain();
        }
        return APPLIED;
    }

    private void tryCatchingUp() {
        try {
            history.catchUp();
        } catch (BrokerException noMajority) {
            LOG.debug("The definitions may lag", noMajority);
        }
    }

    private void catchUpSoon() {
        var unused = catalog.catchUp().exceptionally(failure -> {
            if (BrokerException.unwrap(failure) instanceof BrokerException refusal) {
                LOG.debug("The definitions may lag", refusal);
            } else {
                LOG.error("Could not apply the cluster's definitions", failure);
            }
            return false;
        });
    }

    @Override
    public void opened(Link link) {
        catalog.run(() -> {
            audience.put(link.peer().name(), link);
            greet(link);
        });
    }

    @Override
    public void received(Link link, ByteBuffer payload) {
        catalog.run(() -> greet(link));
    }

    @Override
    public void closed(Link link) {
        catalog.run(() -> {
            audience.remove(link.peer().name(), link);
            absences.noticed(link.peer().name());
        });
    }
}
