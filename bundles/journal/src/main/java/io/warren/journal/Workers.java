package io.warren.journal;

import java.util.concurrent.Executor;

/** The journal's threads beside the committer's. Each runs its tasks one at a time, in order. */
record Workers(Executor reads, Executor upkeep) {}
