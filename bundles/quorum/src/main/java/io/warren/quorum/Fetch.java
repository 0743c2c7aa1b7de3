package io.warren.quorum;

import static java.util.Objects.requireNonNull;

import io.warren.spi.post.Letter;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Slice;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Gets bodies from the leader, one portion at a time and in turn with the worker's other replicas. A body that the leader no longer
 * has was removed by a committed entry, and is done without.
 */
final class Fetch {
    interface Sink {
        void accept(int term, KeyRanges keys, List<Item> bodies);
    }

    private static final long NO_REQUEST = 0;

    private final Member member;
    private final Station station;
    private final Endpoint leader;
    private final int term;
    private final NavigableMap<Integer, KeyRanges> wanted;
    private final boolean stored;
    private final Sink sink;
    private final Runnable done;
    private long requestId = NO_REQUEST;
    private boolean hasTurn;
    private boolean over;

    /** @param stored whether the sink writes each portion to disk; if not, it keeps them all, within one turn */
    Fetch(
            Member member,
            Endpoint leader,
            NavigableMap<Integer, KeyRanges> wanted,
            boolean stored,
            Sink sink,
            Runnable done) {
        this.member = member;
        this.station = member.station;
        this.leader = leader;
        this.term = member.raft.term();
        this.wanted = wanted;
        this.stored = stored;
        this.sink = sink;
        this.done = done;
    }

    /** The leader's side: answers a request from its local log, if it still leads once it knows what to read. */
    static void serve(Member member, Frame request, BooleanSupplier leading) {
        Decoder in = request.fields();
        new Portion(member, request, leading, in.getLong(), in.getInt(), in.getLong(), in.getLong())
                .read(member.station.limits.appendBytes());
    }

    private record Portion(
            Member member, Frame request, BooleanSupplier leading, long id, int term, long first, long last) {
        void read(int maxBytes) {
            member.store.bodies.read(term, first, last, maxBytes, result -> {
                if (!leading.getAsBoolean()) {
                    return;
                }
                if (result.withheldBytes() > 0) {
                    read(result.withheldBytes());
                    return;
                }
                List<Item> bodies = result.items().stream().map(Slice::of).toList();
                Letter answer = member.messages.frame(Frame.Kind.BODIES, request.sender(), request.term());
                answer.fields().putLong(id).putLong(result.through()).putInt(bodies.size());
                answer.attach(bodies, Letter.sizeOf(bodies));
                member.station.send(request.sender(), answer);
            });
        }
    }

    boolean isFrom(@Nullable Endpoint currentLeader, int currentTerm) {
        return term == currentTerm && leader.equals(currentLeader);
    }

    void proceed() {
        wanted.values().removeIf(KeyRanges::isEmpty);
        if (wanted.isEmpty()) {
            over = true;
            done.run();
            endTurnAfterSync();
        } else if (hasTurn && !stored) {
            request();
        } else {
            endTurnAfterSync();
            station.office.awaitTurn(this::beginTurn);
        }
    }

    private void beginTurn() {
        hasTurn = true;
        if (over) {
            cancel();
        } else {
            request();
        }
    }

    /** Asks for one stretch of keys, which ends before the first body that is here already. */
    private void request() {
        int termOfBodies = wanted.firstKey();
        KeyRanges keys = requireNonNull(wanted.get(termOfBodies));
        long first = keys.first(0);
        long held = member.store.bodies.ceiling(termOfBodies, first);
        long bound = Math.min(Bodies.endOfBlock(first), held == KeyRanges.NONE ? KeyRanges.HIGHEST : held - 1);
        int range = keys.firstRangeReaching(bound);
        long last = range < keys.rangeCount() && keys.first(range) <= bound ? bound : keys.last(range - 1);
        requestId = station.nextFetchId();
        Letter frame = member.messages.frame(Frame.Kind.FETCH, leader, term);
        frame.fields().putLong(requestId).putInt(termOfBodies).putLong(first).putLong(last);
        station.send(leader, frame);
    }

    void receive(Decoder in) {
        if (in.getLong() != requestId) {
            return;
        }
        requestId = NO_REQUEST;
        long through = in.getLong();
        int termOfBodies = wanted.firstKey();
        KeyRanges keys = requireNonNull(wanted.get(termOfBodies));
        KeyRanges covered = keys.within(0, through);
        keys.removeAll(covered);
        List<Item> bodies = in.getList(Decoder::getBody);
        bodies.removeIf(body -> !covered.contains(body.key()));
        sink.accept(termOfBodies, covered, bodies);
        proceed();
    }

    private void endTurnAfterSync() {
        if (hasTurn) {
            hasTurn = false;
            member.store.ledger.afterSyncOrClose(station.office::endTurn);
        }
    }

    void cancel() {
        over = true;
        if (hasTurn) {
            hasTurn = false;
            station.office.endTurn();
        }
    }
}
