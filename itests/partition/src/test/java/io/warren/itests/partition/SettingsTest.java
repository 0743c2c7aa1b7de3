package io.warren.itests.partition;

import static io.warren.itests.partition.Rules.rule;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.resolver.logic.Timers;
import io.warren.spi.partition.Group;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final Group MEMBERS = Members.withRole(Members.of("ABCDE"), "ABC", "core");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            static-quorum                                        | quorum_size must be set
            static-quorum quorum_size=2                          | it must be at least 3
            static-quorum quorum_size=6                          | more than the 5 members
            static-quorum quorum_size=4 role=core                | more than the 3 members
            static-quorum quorum_size=0                          | a whole number from 1 up
            static-quorum quorum_size=most                       | a whole number from 1 up
            keep-majority role=edge                              | no member has the role
            keep-majority referee=A                              | there is no setting
            keep-oldest role=edge                                | no member has the role
            keep-oldest down_if_alone=maybe                      | must be true or false
            keep-referee                                         | referee must be set
            keep-referee referee=Z                               | Z is not a member
            keep-referee referee=A down_all_if_less_than_nodes=6 | more than the 5 members
            pause_if_all_down                                    | nodes must be set
            pause_if_all_down nodes=Y,Z                          | none of the listed nodes is a member
            pause_if_all_down nodes=A recover=later              | must be ignore or autoheal
            down-all stable_after=soon                           | must be a time
            down-all stable_after=0s                             | must be more than 0
            ignore down_removal_margin=-1s                       | must be a time
            ignore down_all_when_unstable=often                  | must be a time
            keep-youngest                                        | is not installed
            """)
    void settingsThatCannotWorkAreRefusedWithTheReason(String rule, String reason) {
        assertThat(rule(rule).refusal(MEMBERS)).get().asString().contains(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ignore",
                "autoheal",
                "pause_minority",
                "down-all",
                "lease-majority",
                "keep-majority role=core",
                "keep-oldest down-if-alone=off",
                "keep-referee referee=E down_all_if_less_than_nodes=5",
                "static-quorum quorum-size=3",
                "static-quorum quorum_size=2 role=core",
                "pause_if_all_down nodes=A,Z recover=autoheal"
            })
    void settingsThatCanWorkAreAccepted(String rule) {
        assertThat(rule(rule).refusal(MEMBERS)).isEmpty();
    }

    @Test
    void settingsMustSuitEachDataCentre() {
        Group members = Members.inDataCentre(Members.of("ABCDEF"), "DEF", "west");
        assertThat(rule("static-quorum quorum_size=2").refusal(members)).isEmpty();
        assertThat(rule("keep-referee referee=A").refusal(members))
                .get()
                .asString()
                .contains("data centre 'west'");
    }

    @ParameterizedTest
    @CsvSource({"2, 5000", "3, 5000", "4, 6000", "5, 7000", "10, 10000", "100, 20000", "500, 20000"})
    void theWaitsGrowWithTheCluster(int members, long stableAfter) {
        Timers timers = rule("keep-majority").timers(members);
        assertThat(timers.stableAfter()).isEqualTo(stableAfter);
        assertThat(timers.downRemovalMargin()).isEqualTo(stableAfter);
    }

    @Test
    void theWaitsCanBeSet() {
        assertThat(rule("down-all stable_after=1m down_removal_margin=250ms").timers(3))
                .isEqualTo(new Timers(60_000, 250, Optional.of(45_000L)));
        assertThat(rule("down-all stable_after=1s").timers(3)).isEqualTo(new Timers(1_000, 1_000, Optional.of(4_000L)));
        assertThat(rule("down-all down_all_when_unstable=off").timers(3).downAllWhenUnstable())
                .isEmpty();
    }
}
