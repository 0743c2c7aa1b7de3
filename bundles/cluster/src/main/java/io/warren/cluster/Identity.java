package io.warren.cluster;

import io.warren.spi.cluster.Peer;
import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.BlockingLog;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;

/** Who this node is. Its id is drawn once and kept in the journal, so it is lost exactly when the data is. Thread-safe. */
final class Identity {
    /** The kind of the note that holds the id, which is also the version of its layout. */
    private static final byte FORMAT = 1;

    private final LogProvider local;
    private volatile Peer self;

    Identity(LogProvider local, Settings settings) {
        this.local = local;
        try (BlockingLog log = new BlockingLog(local, BlockingLog.IDENTITY)) {
            List<Note> notes = log.manifest().notes();
            UUID id = notes.isEmpty() ? draw(log) : read(notes.get(0));
            this.self = new Peer(id, settings.get(NodeSettings.NODE_NAME), ClusterSettings.ownAddress(settings));
        }
    }

    Peer self() {
        return self;
    }

    /** Returns once the new id is on disk. */
    synchronized void renew() {
        try (BlockingLog log = new BlockingLog(local, BlockingLog.IDENTITY)) {
            self = new Peer(draw(log), self.name(), self.address());
        }
    }

    private static UUID draw(BlockingLog log) {
        UUID id = UUID.randomUUID();
        log.commit(new Batch().set(new Note(FORMAT, 0, new Fields().putId(id).toBytes())));
        return id;
    }

    private static UUID read(Note note) {
        if (note.kind() != FORMAT) {
            throw new StorageException("the node's identity is in format " + note.kind() + ", from a later version");
        }
        return Fields.id(ByteBuffer.wrap(note.value()));
    }
}
