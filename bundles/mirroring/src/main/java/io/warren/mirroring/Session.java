package io.warren.mirroring;

import io.warren.spi.election.Mandate;
import io.warren.spi.post.Route;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Note;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A master's dealings with one node that its mandate names. Whenever contact is lost, it begins again with an invitation. */
final class Session {
    private static final long NOT_NOW = Long.MAX_VALUE;

    private enum Stage {
        DETACHED,
        INVITED,
        MERGING,
        STREAMING,
        DISMISSING,
        DISMISSED
    }

    /** What an operator has said about copying older items. */
    enum Order {
        NONE,
        COPY,
        STOP
    }

    final UUID node;

    private final Master master;
    private final Backoff backoff = new Backoff(1000);
    private Stage stage = Stage.DETACHED;
    private Order order = Order.NONE;
    private @Nullable Line line;
    private @Nullable Route route;
    private boolean copying;
    private long lacking;
    private long sentIndex;
    private long ackedIndex;

    /** The last index that was acknowledged with nothing lacking. */
    private long wholeIndex;

    private long sentBytes;
    private long ackedBytes;
    private long owingSince = NOT_NOW;
    private long lostSince = NOT_NOW;
    private long retryAt;

    Session(Master master, UUID node) {
        this.master = master;
        this.node = node;
    }

    Line line() {
        return Objects.requireNonNull(line);
    }

    /** Since when the node has taken no part, if that is so. */
    OptionalLong lostSince() {
        return lostSince == NOT_NOW ? OptionalLong.empty() : OptionalLong.of(lostSince);
    }

    boolean isStreaming() {
        return stage == Stage.STREAMING;
    }

    boolean isLeaving() {
        return stage == Stage.DISMISSING || stage == Stage.DISMISSED;
    }

    boolean isDismissed() {
        return stage == Stage.DISMISSED;
    }

    /** Whether it will come to be in sync without anybody's help. */
    boolean copiesByItself() {
        return order == Order.COPY
                || (order == Order.NONE && master.replica.policy().automatic());
    }

    boolean isCopying() {
        return isStreaming() && copying && lacking > 0;
    }

    boolean hasAllThrough(long index) {
        return isStreaming() && lacking == 0 && ackedIndex > 0 && wholeIndex >= index;
    }

    /**
     * How far commits may go, as far as this node is concerned. They wait for a mirror that is not in sync too, so that it keeps up,
     * but not before its first answer or while it is busy copying, unless its link is falling behind.
     */
    long permits(boolean inSync) {
        if (inSync) {
            return wholeIndex;
        }
        boolean awaited = isStreaming()
                && ((ackedIndex > 0 && !isCopying())
                        || Objects.requireNonNull(route).unansweredBytes() > master.replica.limits.backlogBytes());
        return awaited ? ackedIndex : Long.MAX_VALUE;
    }

    GroupStatus.Copy describe(boolean inSync) {
        return new GroupStatus.Copy(node, inSync, isStreaming(), lacking, isCopying());
    }

    void order(Order newOrder) {
        order = newOrder;
    }

    /** Gives up on a silent node, and invites one that is due. */
    void review() {
        long now = master.now();
        if (!master.isLinked(node) || now - owingSince >= Role.SILENCE_MILLIS) {
            lose();
        }
        if (stage == Stage.DETACHED && master.isLinked(node)) {
            if (now < retryAt) {
                master.reviewAt(retryAt);
            } else {
                invite();
            }
        }
        if (isStreaming() && copying != wantsCopying()) {
            copying = !copying;
            line().send(Kind.COPY, out -> out.putFlag(copying));
        }
        if (owingSince != NOT_NOW) {
            master.reviewAt(owingSince + Role.SILENCE_MILLIS);
        }
    }

    private boolean wantsCopying() {
        return copiesByItself() || master.awaitsAsInSync(node);
    }

    private void invite() {
        stage = Stage.INVITED;
        line = master.newLine(node);
        route = master.office.routeTo(node);
        line.send(Kind.INVITE, master.mandate()::writeTo);
        expectAnswer();
    }

    private void expectAnswer() {
        if (owingSince == NOT_NOW) {
            owingSince = master.now();
            master.reviewAt(owingSince + Role.SILENCE_MILLIS);
        }
    }

    /** The node has a new link, or has asked for a master. An invitation that is under way answers that already. */
    void greeted() {
        if (stage != Stage.INVITED) {
            detach();
        }
        backoff.reset();
        retryAt = 0;
    }

    void lose() {
        detach();
        owingSince = NOT_NOW;
        lostSince = Math.min(lostSince, master.now());
        retryAt = master.now() + backoff.next();
    }

    /** A founder may not have heard of the queue yet, so it has until it would count as silent. */
    void absent(boolean founding) {
        if (founding && ackedIndex == 0) {
            detach();
            retryAt = master.now() + backoff.next();
        } else {
            lose();
        }
    }

    void detach() {
        if (stage != Stage.DISMISSED) {
            stage = Stage.DETACHED;
        }
        if (route != null) {
            route.count(ackedBytes - sentBytes);
        }
        route = null;
        line = null;
        sentBytes = 0;
        ackedBytes = 0;
        copying = false;
        order = order == Order.STOP ? Order.NONE : order;
        master.merges.remove(this);
    }

    boolean carries(Kind.Received letter) {
        return line != null && line.carries(letter);
    }

    /**
     * A mirror that is in sync, or about to be, can differ from the master only in what was never committed, so there is nothing to
     * merge. Nor could a merge be committed without it.
     */
    void introduced(Holdings holdings) {
        if (holdings.forked() && master.awaitsAsInSync(node)) {
            // It is in sync no longer, and can be merged once the mandate says so.
            lose();
            return;
        }
        owingSince = NOT_NOW;
        lostSince = NOT_NOW;
        backoff.reset();
        if (master.awaitsAsInSync(node)) {
            install(holdings);
        } else {
            stage = Stage.MERGING;
            master.merges.add(this, holdings);
        }
    }

    void merged(Holdings holdings) {
        if (master.wants(node)) {
            install(holdings);
        } else {
            dismiss();
        }
    }

    private void install(Holdings holdings) {
        stage = Stage.STREAMING;
        sentIndex = master.copy.lastIndex();
        ackedIndex = 0;
        lacking = master.copy.holdings().live().without(holdings.live()).keys().size();
        line().send(Kind.INSTALL, out -> master.copy.describe(out.putLong(sentIndex)));
        expectAnswer();
        review();
    }

    void dismiss() {
        stage = Stage.DISMISSING;
        line().send(Kind.DISMISS);
        expectAnswer();
    }

    void dismissed() {
        stage = Stage.DISMISSED;
        owingSince = NOT_NOW;
        detach();
    }

    void announce(Mandate mandate) {
        if (line != null) {
            line.send(Kind.MANDATE, mandate::writeTo);
        }
    }

    /** @param notes those of the batch's notes that a mirror does not work out for itself */
    void send(long index, Batch batch, List<Note> notes, long bodyBytes) {
        sentIndex = index;
        sentBytes += bodyBytes;
        Objects.requireNonNull(route).count(bodyBytes);
        line().send(
                        Kind.APPEND,
                        out -> out.putLong(index).putKeys(batch.removed()).putList(notes, Encoder::putNote),
                        batch.added(),
                        bodyBytes);
        expectAnswer();
    }

    void acknowledged(Decoder in) {
        ackedIndex = in.getLong();
        lacking = in.getLong();
        long bytes = in.getLong();
        Objects.requireNonNull(route).count(ackedBytes - bytes);
        ackedBytes = bytes;
        boolean holdsUpCommits = lacking > 0 && master.awaitsAsInSync(node);
        owingSince = ackedIndex < sentIndex || holdsUpCommits || isLeaving() ? master.now() : NOT_NOW;
        if (lacking == 0) {
            wholeIndex = ackedIndex;
        }
    }
}
