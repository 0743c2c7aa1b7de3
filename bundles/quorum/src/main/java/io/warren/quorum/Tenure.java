package io.warren.quorum;

import io.warren.spi.cluster.Payload;
import io.warren.spi.post.Letter;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The owner's side of one term as leader, from {@code leading} to {@code deposed}. Batches that wait are merged into one entry. */
final class Tenure {
    /** Leaves room in a payload for what surrounds the bodies. */
    private static final long MAX_BATCH_BYTES = Payload.MAX_BYTES - (64 << 20);

    private static final class Proposal {
        final List<Item> bodies = new ArrayList<>();
        final KeyRanges added = new KeyRanges();
        final KeyRanges removed = new KeyRanges();
        final Map<NoteName, Note> notes = new LinkedHashMap<>();

        /** Questions that must see these batches. */
        final List<Runnable> questions = new ArrayList<>(0);

        long bodyBytes;
        long lastBatchIndex;
    }

    private record Proposed(long entryIndex, long lastBatchIndex) {}

    private final Member member;
    private final LogListener owner;
    private final int term;
    private final Deque<Proposal> waiting = new ArrayDeque<>(2);
    private final Deque<Proposed> proposed = new ArrayDeque<>(2);

    /** As of the last append. */
    private KeyRanges live = new KeyRanges();

    private boolean ended;

    Tenure(Member member, int term) {
        this.member = member;
        this.owner = member.replica.owner;
        this.term = term;
    }

    void begin() {
        Manifest manifest = member.store.manifest();
        live = manifest.live().copy();
        owner.leading(term, manifest);
    }

    void append(Batch batch, long index) {
        long bytes = Letter.sizeOf(batch.added());
        if (bytes > MAX_BATCH_BYTES) {
            throw new StorageException("a batch of " + bytes + " bytes is too large to replicate");
        }
        if (waiting.isEmpty() || waiting.getLast().bodyBytes + bytes > member.station.limits.appendBytes()) {
            waiting.add(new Proposal());
        }
        Proposal proposal = waiting.getLast();
        proposal.lastBatchIndex = index;
        proposal.bodyBytes += bytes;
        for (Item body : batch.added()) {
            proposal.bodies.add(body);
            proposal.added.add(body.key());
            live.add(body.key());
        }
        KeyRanges removed = batch.removed().common(live);
        live.removeAll(removed);
        proposal.removed.addAll(removed);
        batch.notes().forEach(note -> proposal.notes.put(NoteName.of(note), note));
    }

    boolean hasProposal() {
        return !waiting.isEmpty();
    }

    void propose(long entryIndex, Consumer<Change> raft) {
        Proposal proposal = waiting.remove();
        Change change = Change.of(proposal.added, proposal.removed, proposal.notes.values(), proposal.bodyBytes);
        change.bodies = proposal.bodies;
        raft.accept(change);
        proposed.add(new Proposed(entryIndex, proposal.lastBatchIndex));
        proposal.questions.forEach(this::later);
    }

    void committed(long entryIndex) {
        long batchIndex = 0;
        while (!proposed.isEmpty() && proposed.element().entryIndex() <= entryIndex) {
            batchIndex = proposed.remove().lastBatchIndex();
        }
        if (batchIndex > 0) {
            owner.committed(batchIndex);
        }
    }

    void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        afterAppends(() -> readFrom(first, last, maxBytes, result));
    }

    /** The local log still has the bodies whose removal is not committed. */
    private void readFrom(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        long start = live.ceiling(first);
        if (start == KeyRanges.NONE || start > last) {
            result.accept(new ReadResult(List.of(), last));
            return;
        }
        member.store.bodies.read(Bodies.ANY_TERM, start, last, maxBytes, found -> {
            if (ended) {
                return;
            }
            List<StoredItem> items = new ArrayList<>(found.items());
            items.removeIf(item -> !live.contains(item.key()));
            if (items.isEmpty() && found.withheldBytes() == 0 && found.through() < last) {
                readFrom(found.through() + 1, last, maxBytes, result);
            } else {
                result.accept(new ReadResult(items, found.through(), found.withheldBytes()));
            }
        });
    }

    void describe(Consumer<Manifest> result) {
        Map<NoteName, Note> notes = new LinkedHashMap<>();
        member.store.notes().forEach(note -> notes.put(NoteName.of(note), note));
        waiting.forEach(proposal -> notes.putAll(proposal.notes));
        notes.values().removeIf(Note::isCleared);
        Manifest manifest = new Manifest(live.copy(), new ArrayList<>(notes.values()));
        later(() -> result.accept(manifest));
    }

    private void afterAppends(Runnable question) {
        if (waiting.isEmpty()) {
            later(question);
        } else {
            waiting.getLast().questions.add(question);
        }
    }

    private void later(Runnable action) {
        member.station.worker.execute(() -> {
            if (!ended) {
                member.run(action);
            }
        });
    }

    void end() {
        ended = true;
    }
}
