package io.warren.curator.store;

import io.warren.curator.roster.Wire;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;

/**
 * An entry or a snapshot as ZooKeeper holds it. A node takes less than 1 MB, so all but the end of a large one is written first, as
 * chunks that count for nothing until the parcel itself is stored.
 *
 * @param number of the entry, or of the last that the snapshot stands for
 * @param request tells its writer whether a parcel is its own
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Parcel(long number, UUID request, int chunks, byte[] end) {
    static final int CHUNK_BYTES = 512 * 1024;

    /** Stores the chunks, and gives what remains to be stored. */
    static Parcel pack(Session session, long number, byte[] content) {
        int chunks = Math.max(0, content.length - 1) / CHUNK_BYTES;
        Parcel parcel = new Parcel(
                number, UUID.randomUUID(), chunks, Arrays.copyOfRange(content, chunks * CHUNK_BYTES, content.length));
        for (int i = 0; i < chunks; i++) {
            String path = parcel.chunkPath(session, i);
            byte[] chunk = Arrays.copyOfRange(content, i * CHUNK_BYTES, (i + 1) * CHUNK_BYTES);
            session.call(zooKeeper -> {
                try {
                    return zooKeeper.create(path, chunk, Session.PRIVATE, CreateMode.PERSISTENT);
                } catch (KeeperException.NodeExistsException afterALostAnswer) {
                    return path;
                }
            });
        }
        return parcel;
    }

    static Parcel decode(byte[] data) {
        return Wire.decode(data, in -> {
            Parcel parcel = new Parcel(in.readLong(), Wire.readId(in), in.readInt(), new byte[in.readInt()]);
            in.readFully(parcel.end);
            return parcel;
        });
    }

    static long numberOfChunk(String name) {
        return Long.parseLong(name.substring(0, name.indexOf('_')));
    }

    byte[] encode() {
        return Wire.encode(out -> {
            out.writeLong(number);
            Wire.writeId(out, request);
            out.writeInt(chunks);
            out.writeInt(end.length);
            out.write(end);
        });
    }

    byte[] unpack(Session session, ZooKeeper zooKeeper) throws KeeperException, InterruptedException {
        ByteBuffer content = ByteBuffer.allocate(chunks * CHUNK_BYTES + end.length);
        for (int i = 0; i < chunks; i++) {
            content.put(zooKeeper.getData(chunkPath(session, i), false, null));
        }
        return content.put(end).array();
    }

    /** For a parcel that has been replaced, or will never be stored. What this misses, trimming finds. */
    void discard(Session session, ZooKeeper zooKeeper) {
        for (int i = 0; i < chunks; i++) {
            zooKeeper.delete(chunkPath(session, i), -1, (code, path, context) -> {}, null);
        }
    }

    private String chunkPath(Session session, int index) {
        return session.path(Layout.CHUNKS, number + "_" + request + "_" + index);
    }
}
