package io.warren.spi.storage;

import java.util.Arrays;
import org.osgi.annotation.versioning.ConsumerType;

/** Takes an item's bytes. Numbers are big-endian. It copies what it is given and is valid only during the call. */
@ConsumerType
public interface ByteSink {
    void putByte(int value);

    void putInt(int value);

    void putLong(long value);

    void putBytes(byte[] bytes);

    /** Takes part of an array. A sink on a hot path overrides this to save the copy. */
    default void putBytes(byte[] bytes, int offset, int length) {
        putBytes(Arrays.copyOfRange(bytes, offset, offset + length));
    }
}
