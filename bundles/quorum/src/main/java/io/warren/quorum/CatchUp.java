package io.warren.quorum;

import static java.util.Objects.requireNonNull;

import io.microraft.model.log.LogEntry;
import io.microraft.model.message.AppendEntriesRequest;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes a leader's requests. One that comes without its bodies waits here while they are fetched: an append's into memory, and a
 * snapshot's into the local log, where they stay for the next attempt if this one is cut short.
 */
final class CatchUp {
    private final Member member;
    private final Consensus raft;
    private final Bodies bodies;
    private @Nullable Fetch fetch;

    CatchUp(Member member) {
        this.member = member;
        this.raft = member.raft;
        this.bodies = member.store.bodies;
    }

    void append(AppendEntriesRequest request) {
        if (request.getTerm() < raft.term()) {
            raft.handle(request);
            return;
        }
        abandon();
        List<LogEntry> bare = new ArrayList<>(0);
        for (LogEntry entry : request.getLogEntries()) {
            Change change = Change.in(entry);
            if (change.bodies == null && !change.added.isEmpty()) {
                change.bodies = new ArrayList<>();
                bare.add(entry);
            }
        }
        if (bare.isEmpty()) {
            handle(request);
            return;
        }
        Map<Integer, KeyRanges> keys = new TreeMap<>();
        bare.forEach(entry ->
                keys.computeIfAbsent(entry.getTerm(), term -> new KeyRanges()).addAll(Change.in(entry).added));
        start(request, keys, false, (term, wanted, found) -> distribute(term, found, bare), () -> handle(request));
    }

    private static void distribute(int term, List<Item> found, List<LogEntry> entries) {
        NavigableMap<Long, Change> byFirstKey = new TreeMap<>();
        for (LogEntry entry : entries) {
            if (entry.getTerm() == term) {
                Change change = Change.in(entry);
                change.added.forEach((first, last) -> byFirstKey.put(first, change));
            }
        }
        for (Item body : found) {
            requireNonNull(requireNonNull(byFirstKey.floorEntry(body.key())).getValue().bodies)
                    .add(body);
        }
    }

    private void handle(AppendEntriesRequest request) {
        raft.handle(request);
        for (LogEntry entry : request.getLogEntries()) {
            if (entry.getOperation() instanceof Change change) {
                change.bodies = null;
            }
        }
    }

    void offer(Frame frame) {
        long sequence = frame.fields().getLong();
        Offer offer = Offer.read(frame.fields());
        Snapshot snapshot = offer.snapshot();
        AppendEntriesRequest request = member.messages.asAppend(frame, sequence, snapshot);
        if (frame.term() < raft.term()
                || snapshot.index() <= raft.commitIndex()
                || raft.node().isSnapshotMatchingLog(snapshot.index(), snapshot.term())) {
            append(request);
            return;
        }
        abandon();
        start(request, offer.keysByTerm(), true, bodies::add, () -> {
            raft.install(offer);
            raft.handle(request);
        });
    }

    private void start(
            AppendEntriesRequest request,
            Map<Integer, KeyRanges> keys,
            boolean stored,
            Fetch.Sink sink,
            Runnable done) {
        Endpoint leader = (Endpoint) request.getSender();
        raft.follow(leader, request.getTerm());
        member.tell(Frame.Kind.BUSY, leader);
        NavigableMap<Integer, KeyRanges> lacking = new TreeMap<>();
        keys.forEach((term, ofTerm) -> lacking.put(term, bodies.lacking(term, ofTerm)));
        Fetch started = new Fetch(member, leader, lacking, stored, sink, () -> {
            fetch = null;
            done.run();
        });
        fetch = started;
        started.proceed();
    }

    void bodies(Decoder fields) {
        if (fetch != null) {
            fetch.receive(fields);
        }
    }

    void observe() {
        if (fetch != null && !fetch.isFrom(raft.leader(), raft.term())) {
            abandon();
        }
    }

    void abandon() {
        if (fetch != null) {
            fetch.cancel();
            fetch = null;
        }
    }
}
