package io.warren.journal;
/**
 * How records lie in a segment, after its {@link FileHeader}. The checksum covers the rest of the record and is
 * {@linkplain FileHeader#bind bound} to its place.
 *
 * <pre>
 * record        | body length 4 | type 1 | body | checksum 4 |
 * COMMIT, SEAL  | salt 8 | synced offset 8 | digest 8 |
 * </pre>
 *
 * A group is the records of one sync, and counts only with the COMMIT that ends it. The synced offset is where the group
 * begins: all before it was on disk by then. The digest sums up the group's checksums. A SEAL is an empty group that ends
 * the segment, and says that the next one exists. {@link ChangeCodec} has the other types.
 */
final class Frame {
    static final byte COMMIT = 1;
    static final byte SEAL = 2;
    static final byte ITEMS = 3;
    static final byte AMEND = 4;
    static final byte DELETE = 5;

    static final int HEAD_BYTES = 5;
    static final int CHECKSUM_BYTES = 4;
    static final int OVERHEAD = HEAD_BYTES + CHECKSUM_BYTES;
    static final int COMMIT_BODY_BYTES = 24;
    static final int MAX_BODY_BYTES = 1 << 30;

    private Frame() {}

    static boolean endsGroup(byte type) {
        return type == COMMIT || type == SEAL;
    }

    static long digest(long digest, int checksum) {
        return digest * 0x100000001B3L + checksum;
    }
}
