package io.warren.spi.storage;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Something to add to a log. It is written out later, on a provider's thread and perhaps more than once, so what it writes
 * must never change. Writing straight into the provider's buffer saves a copy of every message.
 */
@ConsumerType
public interface Item {
    /** Zero or above. Keys are usually consecutive, which providers store most cheaply, but may come in any order. */
    long key();

    /** The number of bytes that {@link #writeTo} writes. */
    int size();

    void writeTo(ByteSink sink);

    /** An item of these bytes, which nobody may change afterwards. */
    static Item of(long key, byte[] payload) {
        return new Item() {
            @Override
            public long key() {
                return key;
            }

            @Override
            public int size() {
                return payload.length;
            }

            @Override
            public void writeTo(ByteSink sink) {
                sink.putBytes(payload);
            }
        };
    }
}
