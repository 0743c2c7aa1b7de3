package io.warren.core.topology;

import io.warren.api.ReplyCode;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.SharedLog;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A cluster's history. A change counts once the shared log has taken it as the very next entry after those that it was decided on.
 * Its author then hands it to the other nodes, which turn to the shared log only for what they have missed.
 */
final class SharedHistory implements History {
    private final Contents contents;
    private final DefinitionLog copy;
    private final Cluster cluster;
    private final Links links;
    private final Neighbours neighbours;
    private SharedLog.@Nullable Position position;

    /** Whether the own copy is up to date, which it is not on a RAM node. */
    private boolean copied;

    private boolean founding;

    SharedHistory(Contents contents, DefinitionLog copy, Cluster cluster, Links links, Neighbours neighbours) {
        this.contents = contents;
        this.copy = copy;
        this.cluster = cluster;
        this.links = links;
        this.neighbours = neighbours;
    }

    @Override
    public void recover() {
        position = copy.position();
        boolean wasAlone = position == null;
        copy.replay(changes -> contents.apply(
                wasAlone ? LocalHistory.broughtHome(changes, links.self().name()) : changes));
        copied = position != null && position.number() > 0;
    }

    @Override
    public boolean catchUp() {
        SharedLog.Tail tail = ask(() -> cluster.definitions().readAfter(position));
        boolean wasAlone = wasAlone();
        if (wasAlone && !tail.founder()) {
            throw new StorageException(
                    "this node has data of its own, and another founded the cluster; nothing was changed");
        }
        if (wasAlone && tail.end().number() == 0) {
            List<Change> everything = contents.snapshot(Subjects.Subject::isShared);
            byte[] first = ChangeCodec.encodeChecked(everything);
            ask(() -> cluster.definitions().append(tail.end(), first));
            return catchUp();
        }
        takeUp(tail);
        founding = tail.end().number() == 0 && tail.founder();
        if (tail.end().number() == 0 && !founding) {
            throw ReplyCode.INTERNAL_ERROR.because("the cluster's founder has yet to store the first definitions");
        }
        return founding;
    }

    boolean wasAlone() {
        return position == null && !copy.isEmpty();
    }

    private void takeUp(SharedLog.Tail tail) {
        boolean sameHistory =
                position != null && position.history().equals(tail.end().history());
        if (position != null && sameHistory && tail.end().number() < position.number()) {
            throw new StorageException(
                    "the cluster's definitions end at entry " + tail.end().number() + ", and this node has seen entry "
                            + position.number() + "; nothing was changed");
        }
        byte[] snapshot = tail.snapshot();
        if (!sameHistory) {
            contents.apply(Difference.removals(contents.snapshot(any -> true), List.of()));
        }
        if (snapshot != null) {
            List<Change> wanted = ChangeCodec.decode(ByteBuffer.wrap(snapshot));
            contents.apply(Difference.removals(contents.snapshot(Subjects.Subject::isShared), wanted));
            contents.apply(Difference.additions(contents.snapshot(Subjects.Subject::isShared), wanted));
        }
        List<Change> changes = tail.entries().stream()
                .flatMap(entry -> ChangeCodec.decode(ByteBuffer.wrap(entry)).stream())
                .toList();
        contents.apply(changes);
        if (!tail.end().equals(position)) {
            copied &= sameHistory && snapshot == null;
            advanceTo(tail.end(), changes);
        }
    }

    /** Applies an entry that its author has committed, if it is the next; and says whether that leaves nothing missing. */
    boolean accept(SharedLog.Position at, byte[] entry) {
        if (!isBehind(at)) {
            return true;
        }
        if (position == null || !next(position).equals(at)) {
            return false;
        }
        List<Change> changes = ChangeCodec.decode(ByteBuffer.wrap(entry));
        contents.apply(changes);
        advanceTo(at, changes);
        return true;
    }

    boolean isBehind(SharedLog.Position other) {
        return position == null || !position.history().equals(other.history()) || position.number() < other.number();
    }

    SharedLog.@Nullable Position position() {
        return position;
    }

    @Override
    public CompletableFuture<Void> commit(List<Change> changes) {
        List<Change> shared = Subjects.select(changes, contents, Subjects.Subject::isShared);
        List<Change> own = Subjects.select(
                changes, contents, subject -> subject.belongsTo(links.self().name()));
        if (shared.isEmpty()) {
            contents.apply(changes);
            return neighbours.announceOwn(own);
        }
        byte[] entry = ChangeCodec.encodeChecked(shared);
        SharedLog.Position at = append(entry);
        // A name is freed before it is taken, and the bindings of an exchange go before it does.
        CompletableFuture<Void> told = own.stream().anyMatch(Change.AddQueue.class::isInstance)
                ? CompletableFuture.allOf(neighbours.announce(at, entry), neighbours.announceOwn(own))
                : CompletableFuture.allOf(neighbours.announceOwn(own), neighbours.announce(at, entry));
        contents.apply(changes);
        advanceTo(at, shared);
        return told;
    }

    private SharedLog.Position append(byte[] entry) {
        SharedLog.Position end = position;
        if (end == null
                || (end.number() == 0 && !founding)
                || !ask(() -> cluster.definitions().append(end, entry))) {
            throw new OutrunException();
        }
        return next(end);
    }

    @Override
    public void begin() {
        if (position != null && position.number() == 0) {
            advanceTo(append(ChangeCodec.encodeChecked(List.of())), List.of());
        }
    }

    private void advanceTo(SharedLog.Position at, List<Change> changes) {
        position = at;
        if (copied && isDisc()) {
            copy.append(changes, at);
        } else {
            copy.skip(changes);
        }
        boolean due = copy.isSnapshotDue();
        if (due && links.self().id().equals(cluster.membership().coordinator())) {
            cluster.definitions().compact(at, ChangeCodec.encodeChecked(contents.snapshot(Subjects.Subject::isShared)));
        }
        if (due || copied != isDisc() || !isMarkedWith(at.history())) {
            rewriteCopy(at);
        }
        neighbours.sharedChanged();
    }

    private boolean isMarkedWith(UUID history) {
        return copied
                || Optional.ofNullable(copy.position())
                        .filter(stored -> stored.history().equals(history))
                        .isPresent();
    }

    /** Keeps the copy or gives it up, as the node's type now asks. */
    void typeMayHaveChanged() {
        if (position != null && position.number() > 0 && copied != isDisc()) {
            rewriteCopy(position);
        }
    }

    /** A RAM node stores only which cluster it belongs to. */
    private void rewriteCopy(SharedLog.Position at) {
        copied = isDisc();
        if (copied) {
            copy.snapshot(contents.snapshot(Subjects.Subject::isShared), at);
        } else {
            copy.snapshot(List.of(), new SharedLog.Position(at.history(), 0));
        }
    }

    private boolean isDisc() {
        return cluster.membership().find(links.self().id()).map(Member::disc).orElse(true);
    }

    private static SharedLog.Position next(SharedLog.Position after) {
        return new SharedLog.Position(after.history(), after.number() + 1);
    }

    private static <T> T ask(Supplier<T> sharedLog) {
        try {
            return sharedLog.get();
        } catch (UnreachableException e) {
            throw ReplyCode.INTERNAL_ERROR.because(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() {
        copy.close();
    }
}
