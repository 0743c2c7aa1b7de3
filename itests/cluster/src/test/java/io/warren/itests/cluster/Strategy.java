package io.warren.itests.cluster;

import io.warren.itests.harness.Broker;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A partition strategy and its settings. The constants decide quickly, so that a test need not wait. */
record Strategy(String name, Map<String, String> settings) {
    static final Strategy IGNORE = quick("ignore");
    static final Strategy PAUSE_MINORITY = quick("pause_minority");
    static final Strategy AUTOHEAL = quick("autoheal");
    static final Strategy KEEP_MAJORITY = quick("keep-majority");
    static final Strategy KEEP_OLDEST = quick("keep-oldest").with("down_if_alone", false);
    static final Strategy DOWN_ALL = quick("down-all");
    static final Strategy LEASE_MAJORITY = quick("lease-majority");

    static Strategy pauseIfAllDown(Broker... listed) {
        return quick("pause_if_all_down")
                .with("nodes", String.join(",", Status.names(List.of(listed))))
                .with("recover", "autoheal");
    }

    static Strategy staticQuorum(int size) {
        return quick("static-quorum").with("quorum_size", size);
    }

    static Strategy keepReferee(Broker referee) {
        return quick("keep-referee").with("referee", referee.nodeName());
    }

    Strategy with(String setting, Object value) {
        var more = new HashMap<>(settings);
        more.put(setting, value.toString());
        return new Strategy(name, more);
    }

    private static Strategy quick(String name) {
        return new Strategy(name, Map.of("stable_after", "500ms", "down_removal_margin", "300ms"));
    }
}
