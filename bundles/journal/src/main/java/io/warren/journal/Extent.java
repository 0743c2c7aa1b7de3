package io.warren.journal;
/** Where in its segment the record with the keys from {@code first} to {@code last} lies. In an index it may have more. */
record Extent(long first, long last, long offset, int length) {
    long end() {
        return offset + length;
    }

    boolean isPartOf(Extent record) {
        return offset == record.offset && length == record.length && first >= record.first && last <= record.last;
    }
}
