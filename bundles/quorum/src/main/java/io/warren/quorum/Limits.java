package io.warren.quorum;

/**
 * The sizes that bound a replica's memory.
 *
 * @param snapshotEntries how many entries may be committed between snapshots
 * @param appendBytes of bodies in one entry, one append or one fetch, unless a single batch or body is larger
 * @param cacheBytes of committed bodies that a worker keeps for slow followers, and of bodies that it has under way to each peer
 * @param fetches how many a worker has under way, from the request until the bodies are synced
 */
record Limits(int snapshotEntries, int appendBytes, long cacheBytes, int fetches) {
    static final Limits STANDARD = new Limits(512, 4 << 20, 16 << 20, 3);
}
