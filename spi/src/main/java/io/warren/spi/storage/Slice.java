package io.warren.spi.storage;

import java.nio.ByteBuffer;

/** An item that lies in a larger array: in what a link received, or the journal read. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Slice(long key, byte[] bytes, int offset, int size) implements Item {
    public static Item of(StoredItem item) {
        ByteBuffer payload = item.payload();
        return new Slice(item.key(), payload.array(), payload.arrayOffset() + payload.position(), payload.remaining());
    }

    public StoredItem asStored() {
        return new StoredItem(key, ByteBuffer.wrap(bytes, offset, size));
    }

    @Override
    public void writeTo(ByteSink sink) {
        sink.putBytes(bytes, offset, size);
    }
}
