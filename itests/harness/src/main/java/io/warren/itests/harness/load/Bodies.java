package io.warren.itests.harness.load;

import java.util.Random;

/** Message bodies that can be made again for comparison, cheaply enough for ten million. */
public final class Bodies {
    /** A prime, so that the pattern lines up with no frame, page or segment. */
    private static final int NOISE_BYTES = 1_000_003;

    private static final byte[] NOISE = new byte[NOISE_BYTES];

    static {
        new Random(0).nextBytes(NOISE);
    }

    private Bodies() {}

    /** The body that belongs to this id. */
    public static byte[] of(String id, int size) {
        byte[] body = new byte[size];
        int from = Math.floorMod(id.hashCode(), NOISE_BYTES);
        for (int filled = 0; filled < size; from = 0) {
            int length = Math.min(size - filled, NOISE_BYTES - from);
            System.arraycopy(NOISE, from, body, filled, length);
            filled += length;
        }
        return body;
    }
}
