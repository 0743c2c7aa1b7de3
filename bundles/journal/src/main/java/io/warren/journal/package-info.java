/**
 * The node's shared write-ahead log, and the {@code local} log provider on it. {@code docs/journal.md} describes the whole.
 *
 * <p>The {@link io.warren.journal.Committer} thread owns all state in memory. It hands reads to a second thread and upkeep
 * to a third, each of which works strictly in order.
 */
@NullMarked
package io.warren.journal;

import org.jspecify.annotations.NullMarked;
