package io.warren.spi.storage;

import java.util.List;

/**
 * What a read found.
 *
 * @param items in order of key
 * @param through every live key from the first one asked for up to this one is in {@code items}; the last key asked for, if
 *     the read was not cut short
 * @param withheldBytes if there are no items because the first is too large, the {@code maxBytes} that would get it; else zero
 */
public record ReadResult(List<StoredItem> items, long through, int withheldBytes) {
    public ReadResult(List<StoredItem> items, long through) {
        this(items, through, 0);
    }
}
