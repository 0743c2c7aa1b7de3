package io.warren.curator.roster;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.BlockingLog;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Note;
import java.util.Optional;
import java.util.UUID;

/** The last roster that this node knew of, in its journal. One thread at a time uses it. */
public final class NodeRecord {
    private static final byte KIND = 1;

    private final LogProvider local;

    public NodeRecord(LogProvider local) {
        this.local = local;
    }

    /** Empty unless the record was written under this id. */
    public Optional<Roster> load(UUID node) {
        if (!local.storedLogs().contains(BlockingLog.MEMBERSHIP)) {
            return Optional.empty();
        }
        try (BlockingLog log = new BlockingLog(local, BlockingLog.MEMBERSHIP)) {
            return log.manifest().notes().stream()
                    .findAny()
                    .flatMap(note -> Wire.decode(
                            note.value(),
                            in -> Wire.readId(in).equals(node) ? Optional.of(Roster.read(in)) : Optional.empty()));
        }
    }

    public void save(UUID node, Roster roster) {
        byte[] value = Wire.encode(out -> {
            Wire.writeId(out, node);
            roster.write(out);
        });
        try (BlockingLog log = new BlockingLog(local, BlockingLog.MEMBERSHIP)) {
            log.commit(new Batch().set(new Note(KIND, 0, value)));
        }
    }
}
