package io.warren.spi.cluster;

import io.warren.spi.storage.ByteSink;
import org.osgi.annotation.versioning.ConsumerType;

/** Something to send. It is written out later, on a link's thread, so what it writes must never change. */
@ConsumerType
public interface Payload {
    /** Room for the largest message with what surrounds it. */
    int MAX_BYTES = 1 << 30;

    /** The number of bytes that {@link #writeTo} writes. */
    int size();

    void writeTo(ByteSink sink);

    /** These bytes, which nobody may change afterwards. */
    static Payload of(byte[] bytes) {
        return new Payload() {
            @Override
            public int size() {
                return bytes.length;
            }

            @Override
            public void writeTo(ByteSink sink) {
                sink.putBytes(bytes);
            }
        };
    }
}
