package io.warren.quorum;

import io.warren.spi.storage.ByteSink;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;

/** A body that lies in a larger array: in what a link received, or the journal read. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Slice(long key, byte[] bytes, int offset, int size) implements Item {
    static Item of(StoredItem item) {
        ByteBuffer payload = item.payload();
        return new Slice(item.key(), payload.array(), payload.arrayOffset() + payload.position(), payload.remaining());
    }

    @Override
    public void writeTo(ByteSink sink) {
        sink.putBytes(bytes, offset, size);
    }
}
