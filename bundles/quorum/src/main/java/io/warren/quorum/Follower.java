package io.warren.quorum;

import io.microraft.model.message.AppendEntriesSuccessResponse;
import io.warren.spi.post.Route;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a leader knows of a follower, beyond what MicroRaft does. */
final class Follower {
    /** An answer that does not count until the leader has synced as much. */
    final List<AppendEntriesSuccessResponse> heldAnswers = new ArrayList<>(1);

    /** Whether it is to get the next append even if that is empty. */
    boolean probing;

    /** Whether its last answer covered all that was committed when it was asked. */
    boolean keptUp;

    long commitIndexAsked;
    long commitIndexTold;
    long lastProgress;

    private @Nullable Route route;
    private long unansweredBytes;

    void sent(Route over, long bodyBytes) {
        answered();
        route = over;
        unansweredBytes = bodyBytes;
        over.count(bodyBytes);
    }

    void answered() {
        if (route != null) {
            route.count(-unansweredBytes);
            route = null;
        }
    }
}
