package io.warren.queue;

import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/**
 * Records in the log which kept messages are dead and await forwarding, so that they stay hidden after a restart. Keys are noted
 * in blocks, and a death rewrites only its own block however many messages wait.
 *
 * <p>A note's id is the block's number times four plus the reason's code. It holds the size of the bodies, then ranges of keys.
 */
final class DeadKeys {
    private static final int BLOCK_BITS = 10;
    private static final int REASON_BITS = 2;

    /** Dead messages of one lane that were found at recovery. */
    record Recovered(DeathReason reason, KeyRanges keys, long bytes) {}

    private static final class Block {
        final KeyRanges keys = new KeyRanges();
        long bytes;
        boolean inLog;
    }

    private final LogWriter log;
    private final Map<Long, Block> blocks = new HashMap<>();
    private final Map<Long, Block> changed = new HashMap<>();

    DeadKeys(LogWriter log) {
        this.log = log;
    }

    static long noteOf(long key, DeathReason reason) {
        return (key >>> BLOCK_BITS << REASON_BITS) | reason.code();
    }

    static Note note(long id, long bytes, KeyRanges keys) {
        return NoteKind.DEAD.note(
                id,
                LongStream.concat(LongStream.of(bytes), Arrays.stream(keys.toArray()))
                        .toArray());
    }

    static KeyRanges keysIn(long[] note) {
        return KeyRanges.of(Arrays.copyOfRange(note, 1, note.length));
    }

    Recovered recover(long id, long[] note) {
        Block block = new Block();
        block.bytes = note[0];
        block.inLog = true;
        block.keys.addAll(keysIn(note));
        blocks.put(id, block);
        return new Recovered(DeathReason.ofCode((int) id & ((1 << REASON_BITS) - 1)), block.keys, block.bytes);
    }

    void add(long key, int bodySize, DeathReason reason) {
        Block block = change(key, reason);
        block.keys.add(key);
        block.bytes += bodySize;
    }

    void remove(long key, int bodySize, DeathReason reason) {
        Block block = change(key, reason);
        block.keys.remove(key, key);
        block.bytes -= bodySize;
    }

    private Block change(long key, DeathReason reason) {
        long id = noteOf(key, reason);
        Block block = blocks.computeIfAbsent(id, unused -> new Block());
        changed.put(id, block);
        log.notesChanged();
        return block;
    }

    void writeNotes() {
        changed.forEach((id, block) -> {
            if (!block.keys.isEmpty()) {
                block.inLog = true;
                log.set(note(id, block.bytes, block.keys));
            } else if (Objects.requireNonNull(blocks.remove(id)).inLog) {
                log.set(NoteKind.DEAD.note(id));
            }
        });
        changed.clear();
    }
}
