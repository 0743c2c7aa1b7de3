package io.warren.spi.storage;

import org.osgi.annotation.versioning.ConsumerType;

/** Takes an item's bytes. Numbers are big-endian. It copies what it is given and is valid only during the call. */
@ConsumerType
public interface ByteSink {
    void putByte(int value);

    void putInt(int value);

    void putLong(long value);

    void putBytes(byte[] bytes);
}
