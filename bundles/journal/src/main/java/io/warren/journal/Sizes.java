package io.warren.journal;
/**
 * The journal's dimensions, which tests shrink.
 *
 * @param segmentBytes a segment ends with the batch that takes it to this size
 * @param recordBytes items share a record up to this size, so it is the least that a read costs
 * @param bufferBytes the size of one write or read
 */
record Sizes(long segmentBytes, int recordBytes, int bufferBytes) {
    static final Sizes DEFAULT = new Sizes(64 << 20, 16 << 10, 1 << 20);

    /** How much compaction adds to one group, and how much must be removed before upkeep looks for work again. */
    int stepBytes() {
        return (int) (segmentBytes / 16);
    }

    /** Free space that upkeep leaves alone, so that consumers can still record their removals. */
    long reserveBytes() {
        return segmentBytes / 4;
    }
}
