package io.warren.journal;

import java.util.List;
import java.util.UUID;

/**
 * What a read is to fetch.
 *
 * @param pieces in order of key
 * @param through the read's result covers the keys up to this one, if it fetches every piece
 * @param smallItemBytes a larger item is fetched only if it fits in {@code maxBytes}
 */
record ReadPlan(UUID log, List<Span.Piece> pieces, long through, int maxBytes, int smallItemBytes) {}
