package io.warren.itests.partition;

import io.warren.partition.autoheal.Autoheal;
import io.warren.partition.downall.DownAll;
import io.warren.partition.ignore.Ignore;
import io.warren.partition.keepmajority.KeepMajority;
import io.warren.partition.keepoldest.KeepOldest;
import io.warren.partition.keepreferee.KeepReferee;
import io.warren.partition.leasemajority.LeaseMajority;
import io.warren.partition.pauseifalldown.PauseIfAllDown;
import io.warren.partition.pauseminority.PauseMinority;
import io.warren.partition.staticquorum.StaticQuorum;
import io.warren.resolver.logic.Rule;
import io.warren.spi.partition.PartitionStrategy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

final class Rules {
    static final List<PartitionStrategy> SHIPPED = List.of(
            new Ignore(),
            new PauseMinority(),
            new PauseIfAllDown(),
            new Autoheal(),
            new StaticQuorum(),
            new KeepMajority(),
            new KeepOldest(),
            new KeepReferee(),
            new DownAll(),
            new LeaseMajority());

    private Rules() {}

    /** Reads "NAME SETTING=VALUE ...". */
    static Rule rule(String text) {
        List<String> words = List.of(text.split(" "));
        Map<String, String> settings = new HashMap<>();
        for (String word : words.subList(1, words.size())) {
            int equals = word.indexOf('=');
            settings.put(word.substring(0, equals), word.substring(equals + 1));
        }
        String name = words.get(0);
        Optional<PartitionStrategy> strategy =
                SHIPPED.stream().filter(shipped -> shipped.name().equals(name)).findFirst();
        return Rule.of(name, strategy, settings);
    }
}
