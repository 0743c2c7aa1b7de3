package io.warren.mirroring;

import io.warren.api.ReplyCode;
import io.warren.spi.election.Mandate;
import io.warren.spi.partition.Side;
import io.warren.spi.post.Letter;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The master, for one epoch. A batch is committed once it is synced here and on every mirror that the stored mandate may have in sync:
 * while a change is under way or its outcome unknown, that is those of the old and of the new. So a master that has been replaced
 * commits nothing without its successor, or a change of the mandate that it can no longer make.
 *
 * <p>It leads once the mirrors that are in sync have taken on its state.
 */
final class Master extends Leader {
    private static final Logger LOG = LoggerFactory.getLogger(Master.class);

    /** A fork can become the master before its node hears that the queue was deleted, but not by this much. */
    private static final long FORK_MEMORY_MILLIS = 60_000;

    final Merges merges = new Merges(this);

    private final Map<UUID, Session> sessions = new LinkedHashMap<>();
    private final Commits commits = new Commits();
    private final List<CompletableFuture<Void>> synchronisations = new ArrayList<>(0);
    private Mandate mandate;
    private @Nullable Mandate proposal;
    private @Nullable UUID successor;
    private long firstIndex;
    private long forgetsForkAt = Long.MAX_VALUE;
    private long lastSession = Line.NO_SESSION;
    private boolean leading;
    private boolean alone;

    Master(MirrorReplica replica, Mandate mandate) {
        super(replica);
        this.mandate = mandate;
    }

    @Override
    void begin() {
        firstIndex = copy.begin(mandate);
        forgetsForkAt = copy.remembersFork() ? now() + FORK_MEMORY_MILLIS : Long.MAX_VALUE;
        adopt(mandate);
        commits.after(firstIndex, () -> run(this::lead));
    }

    /** Since the last gap every master has had all that was committed, so whatever else those epochs added is void. */
    private void lead() {
        if (mandate.gapEpoch() < mandate.epoch()) {
            ItemIds earlier = new ItemIds();
            earlier.addEpochs(mandate.gapEpoch(), mandate.epoch() - 1);
            see(earlier);
        }
        leading = true;
        reviewSoon();
        replica.listener.leading(mandate.epoch(), copy.manifest());
    }

    @Override
    boolean isLeading() {
        return leading;
    }

    @Override
    Mandate mandate() {
        return mandate;
    }

    @Override
    long append(Batch batch) {
        int ownersNotes = batch.notes().size();
        long index = copy.append(batch);
        commits.appended(index, batch.added());
        long bodyBytes = -1;
        for (Session session : sessions.values()) {
            if (session.isStreaming()) {
                bodyBytes = bodyBytes < 0 ? Letter.sizeOf(batch.added()) : bodyBytes;
                session.send(index, batch, batch.notes().subList(0, ownersNotes), bodyBytes);
            }
        }
        return index;
    }

    void see(ItemIds ids) {
        Batch batch = copy.seeing(ids);
        if (!batch.isEmpty()) {
            append(batch);
        }
    }

    /** Runs an action once all that has been appended is committed. */
    void afterCommit(Runnable action) {
        commits.after(copy.lastIndex(), () -> run(action));
    }

    /** Has the queue take one step of a merge. */
    void offer(List<StoredItem> found, List<StoredItem> settled, Runnable appended) {
        replica.listener.merge(found, settled, () -> run(appended));
    }

    boolean awaitsAsInSync(UUID node) {
        return mandate.inSync().contains(node)
                || (proposal != null && proposal.inSync().contains(node));
    }

    boolean wants(UUID node) {
        return new MirrorPlan(this, sessions).wants(node);
    }

    Line newLine(UUID node) {
        return replica.lineTo(node, mandate.epoch(), ++lastSession);
    }

    @Override
    void synced() {
        if (lastSession == Line.NO_SESSION && !leading) {
            reviewSoon();
        }
        advance();
    }

    private void advance() {
        long index = copy.syncedIndex();
        for (Session session : sessions.values()) {
            index = Math.min(index, session.permits(awaitsAsInSync(session.node)));
        }
        if (index > commits.index()) {
            boolean wasLeading = leading;
            commits.advanceTo(index);
            if (wasLeading && !isOver()) {
                replica.listener.committed(index);
            }
        }
    }

    /** Nobody hears of the epoch before it is on this disk, or the founding one could be begun twice. */
    @Override
    void review() {
        if (replica.nodes.stance() == Side.Stance.PAUSED && !alone) {
            replica.become(new Seeker(replica, mandate));
            return;
        } else if (copy.syncedIndex() < firstIndex || alone) {
            return;
        }
        clearAlarm();
        sessions.values().forEach(Session::review);
        if (now() >= forgetsForkAt) {
            forgetsForkAt = Long.MAX_VALUE;
            append(new Batch().set(OwnNote.VIRTUAL_HOST.cleared()));
        }
        reviewAt(forgetsForkAt);
        if (leading) {
            merges.startNext();
        }
        if (proposal != null && awaitsLostMirror() && mustFork()) {
            replica.become(new Fork(replica, mandate, commits.uncommittedKeys()));
        } else if (proposal != null) {
            propose(proposal);
        } else if (successor != null) {
            abdicate(successor);
        } else if (replica.nodes.find(self).isPresent()) {
            follow(new MirrorPlan(this, sessions));
        }
        run(this::advance);
    }

    private boolean awaitsLostMirror() {
        return sessions.values().stream()
                .anyMatch(session -> session.lostSince().isPresent() && awaitsAsInSync(session.node));
    }

    private void follow(MirrorPlan plan) {
        reviewAt(plan.nextReplacement());
        for (UUID node : mandate.behind()) {
            if (!plan.wants(node) && session(node).isStreaming()) {
                session(node).dismiss();
            }
        }
        if (plan.unsynchronised().findAny().isEmpty()) {
            endSynchronisations(null);
        }
        Mandate next = plan.next(commits.index());
        if (next != null) {
            propose(next);
        } else if (leading && sessions.isEmpty() && !replica.policy().mirrored()) {
            alone = true;
            replica.listener.alone();
        }
    }

    private void propose(Mandate next) {
        proposal = next;
        if (now() < pausedUntil) {
            reviewAt(pausedUntil);
        } else if (!asking) {
            asking = true;
            await(replica.elections.propose(replica.group.id(), next), stored -> decided(next, stored), this::pause);
        }
    }

    private void decided(Mandate proposed, Mandate stored) {
        if (!stored.equals(proposed)) {
            replica.become(new Seeker(replica, stored));
            return;
        }
        asking = false;
        proposal = null;
        backoff.reset();
        if (!stored.inSync().equals(mandate.inSync())) {
            LOG.info(
                    "The synchronised mirrors of {} are now {}",
                    replica.group.queue(),
                    stored.inSync().stream().map(replica.nodes::nameOf).toList());
        }
        adopt(stored);
        sessions.values().forEach(session -> session.announce(stored));
        review();
    }

    private void adopt(Mandate next) {
        mandate = next;
        for (Session session : List.copyOf(sessions.values())) {
            if (!next.names(session.node)) {
                session.detach();
                sessions.remove(session.node);
            }
        }
        for (UUID node : next.mirrors()) {
            sessions.computeIfAbsent(node, added -> new Session(this, added));
            if (!synchronisations.isEmpty()) {
                session(node).order(Session.Order.COPY);
            }
        }
    }

    private Session session(UUID node) {
        return Objects.requireNonNull(sessions.get(node));
    }

    @Override
    void received(Kind.Received letter) {
        Session session = sessions.get(letter.sender());
        if (session == null) {
            return;
        } else if (letter.kind() == Kind.HELLO) {
            session.greeted();
        } else if (letter.kind() == Kind.ABSENT && (letter.session() == Line.NO_SESSION || session.carries(letter))) {
            session.absent(mandate.version() == 0 && letter.session() != Line.NO_SESSION);
        } else if (!session.carries(letter)) {
            return;
        } else if (letter.kind() == Kind.ACK) {
            acknowledged(session, letter.fields());
            return;
        } else {
            take(session, letter);
        }
        reviewSoon();
    }

    private void take(Session session, Kind.Received letter) {
        Decoder in = letter.fields();
        switch (letter.kind()) {
            case HOLDINGS -> session.introduced(Holdings.read(in));
            case REFUSED -> replica.become(new Seeker(replica, null));
            case DISMISSED -> session.dismissed();
            case FETCH -> Transfer.serve(this, session.line(), in);
            case BODIES -> merges.received(session, in);
            default -> throw new IllegalArgumentException("a mirror has sent " + letter.kind());
        }
    }

    private void acknowledged(Session session, Decoder ack) {
        session.acknowledged(ack);
        if (!awaitsAsInSync(session.node) && session.hasAllThrough(commits.index())) {
            reviewSoon();
        }
        advance();
    }

    /** Its merge would hold up those of others. */
    @Override
    void unanswered(UUID node) {
        lost(node);
    }

    @Override
    void linked(UUID node) {
        Optional.ofNullable(sessions.get(node)).ifPresent(Session::greeted);
        reviewSoon();
    }

    @Override
    void lost(UUID node) {
        Optional.ofNullable(sessions.get(node)).ifPresent(Session::lose);
        reviewSoon();
    }

    CompletionStage<Void> synchronise() {
        CompletableFuture<Void> done = new CompletableFuture<>();
        synchronisations.add(done);
        sessions.values().forEach(session -> session.order(Session.Order.COPY));
        if (alone) {
            endSynchronisations(null);
        }
        reviewSoon();
        return done;
    }

    boolean cancelSynchronisation() {
        boolean any = !synchronisations.isEmpty() || sessions.values().stream().anyMatch(Session::isCopying);
        endSynchronisations("the synchronisation was cancelled");
        sessions.values().stream().filter(Session::isCopying).forEach(session -> session.order(Session.Order.STOP));
        reviewSoon();
        return any;
    }

    private void endSynchronisations(@Nullable String failure) {
        if (synchronisations.isEmpty()) {
            return;
        }
        List<CompletableFuture<Void>> ending = List.copyOf(synchronisations);
        synchronisations.clear();
        sessions.values().forEach(session -> session.order(Session.Order.NONE));
        for (CompletableFuture<Void> each : ending) {
            if (failure == null) {
                each.complete(null);
            } else {
                each.completeExceptionally(ReplyCode.PRECONDITION_FAILED.because(failure));
            }
        }
    }

    /** It happens once no change of the mandate is under way. Null calls it off. */
    void handOver(@Nullable UUID node) {
        successor = node;
        reviewSoon();
    }

    boolean canHandOverTo(UUID node) {
        return mandate.inSync().contains(node) && session(node).isStreaming();
    }

    /** The other mirrors are not told, so that they do not compete. */
    private void abdicate(UUID node) {
        if (canHandOverTo(node)) {
            session(node).line().send(Kind.TAKE_OVER, mandate::writeTo);
            replica.become(new Seeker(replica, mandate).succeededBy(node));
        } else {
            successor = null;
            replica.handedOverTo(self);
            reviewSoon();
        }
    }

    @Override
    GroupStatus status() {
        Stream<GroupStatus.Copy> mirrors = mandate.mirrors().stream()
                .map(node -> session(node).describe(mandate.inSync().contains(node)));
        return new GroupStatus(
                leading ? "leader" : "candidate",
                self,
                mandate.epoch(),
                copy.lastIndex(),
                copy.syncedIndex(),
                commits.index(),
                0,
                Stream.concat(Stream.of(new GroupStatus.Copy(self, true, true)), mirrors)
                        .toList());
    }

    /** Whether its mirrors will hear of a successor without being told that this master has gone. */
    boolean hasSuccessor() {
        return successor != null && proposal == null;
    }

    @Override
    void end() {
        super.end();
        sessions.values().forEach(Session::detach);
        endSynchronisations("the queue's master has changed");
    }
}
