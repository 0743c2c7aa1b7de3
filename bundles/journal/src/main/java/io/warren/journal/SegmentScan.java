package io.warren.journal;

import io.warren.spi.storage.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The outcome of reading a segment's groups from its start, as far as they are whole.
 *
 * @param lastGroup where the last whole group begins
 * @param end where it ends
 * @param stoppedAt the first record that is not intact; beyond {@code end} if part of another group follows
 */
record SegmentScan(MemoryIndex index, long lastGroup, long end, long stoppedAt, boolean sealed) {
    /** Passes on the changes of the whole groups from {@code replayFrom} on. The index covers those before it too. */
    static SegmentScan of(RecordReader reader, long replayFrom, Consumer<Change> replay) {
        MemoryIndex index = new MemoryIndex();
        List<Change> group = new ArrayList<>();
        long lastGroup = FileHeader.BYTES;
        long end = lastGroup;
        long offset = end;
        long digest = 0;
        for (RecordReader.Entry entry = reader.skim(offset); entry != null; entry = reader.skim(offset)) {
            if (!Frame.endsGroup(entry.type())) {
                group.add(ChangeCodec.read(entry));
                digest = Frame.digest(digest, entry.checksum());
            } else if (entry.body().getLong(Long.BYTES) == end && entry.body().getLong(2 * Long.BYTES) == digest) {
                group.forEach(end >= replayFrom ? replay.andThen(index::add) : index::add);
                group.clear();
                digest = 0;
                lastGroup = end;
                end = entry.end();
                if (entry.type() == Frame.SEAL) {
                    return new SegmentScan(index, lastGroup, end, end, true);
                }
            } else {
                break;
            }
            offset = entry.end();
        }
        return new SegmentScan(index, lastGroup, end, offset, false);
    }

    StorageException damage(Disk disk, Segment segment) {
        return disk.damage(segment.name, stoppedAt, "a record that had been synced is missing or fails its checksum");
    }
}
