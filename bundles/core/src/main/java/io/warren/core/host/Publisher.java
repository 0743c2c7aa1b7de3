package io.warren.core.host;

import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;

/** Whoever waits to hear how publishes ended. It numbers them itself, with tickets. */
public interface Publisher {
    /** How a message counts that the queue refused but dead-lettered. */
    default Outcome whenDiverted() {
        return Outcome.REFUSED;
    }

    /** On any thread: whether another may have taken over from it, and published the same messages since. */
    default boolean isSuperseded() {
        return false;
    }

    /** Called on the queue's shard, exactly once for each ticket. */
    void resolved(Shard shard, long firstTicket, long lastTicket, Outcome outcome);
}
