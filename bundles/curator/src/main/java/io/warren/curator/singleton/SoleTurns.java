package io.warren.curator.singleton;

import io.warren.curator.roster.Wire;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.BlockingLog;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Note;
import java.io.DataInput;
import java.util.Optional;
import java.util.Set;

/** On a node without a cluster it is always every singleton's turn. Tokens come from one counter in the journal. */
public final class SoleTurns implements Turns {
    private static final byte LAST_TOKEN = 1;

    private final LogProvider local;

    public SoleTurns(LogProvider local) {
        this.local = local;
    }

    @Override
    public void offer(Set<String> names) {
        // There is nobody to tell.
    }

    @Override
    public boolean isDue(String name) {
        return true;
    }

    @Override
    public synchronized Optional<Turn> take(String name) {
        try (BlockingLog log = new BlockingLog(local, BlockingLog.SINGLETONS)) {
            long token = 1
                    + log.manifest().notes().stream()
                            .mapToLong(note -> Wire.decode(note.value(), DataInput::readLong))
                            .max()
                            .orElse(0);
            log.commit(new Batch().set(new Note(LAST_TOKEN, 0, Wire.encode(out -> out.writeLong(token)))));
            return Optional.of(new Turn(token, () -> true));
        }
    }

    @Override
    public void release(String name) {
        // Nobody waits.
    }
}
