package io.warren.journal;
/** Where in its segment the record with the keys from {@code first} to {@code last} lies. */
record Extent(long first, long last, long offset, int length) {
    long end() {
        return offset + length;
    }
}
