package io.warren.mirroring;

/**
 * The bounds on what mirroring has under way.
 *
 * @param stepBytes of the bodies in one step of a transfer, unless a single one is larger
 * @param steps how many of those a worker has under way
 * @param backlogBytes of the batches on their way to a node, above which commits wait even for a mirror that is being synchronised
 */
record Limits(int stepBytes, int steps, long backlogBytes) {
    static final Limits STANDARD = new Limits(1 << 20, 3, 16 << 20);
}
