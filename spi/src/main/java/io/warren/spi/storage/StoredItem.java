package io.warren.spi.storage;

import java.nio.ByteBuffer;

/** An item read back. {@code payload} is a heap buffer from its position to its limit, and belongs to the reader. */
public record StoredItem(long key, ByteBuffer payload) {}
