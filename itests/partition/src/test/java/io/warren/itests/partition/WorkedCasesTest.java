package io.warren.itests.partition;

import static io.warren.itests.partition.Rules.rule;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.resolver.logic.Standing;
import io.warren.spi.partition.Group;
import io.warren.spi.partition.Node.Status;
import io.warren.spi.partition.Side.Stance;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What RabbitMQ's modes and Akka's strategies do. In 5, 21 and 22 those keep one node, and Warren the largest fully connected group. */
class WorkedCasesTest {
    @ParameterizedTest(name = "case {0}: {2} under {3} leaves {4}")
    @CsvSource(delimiter = '|', textBlock = """
            2  | ABC    | AB/C       | pause_minority                                       | AB
            3  | ABCD   | AB/CD      | pause_minority                                       | ''
            3  | ABC    | A/B/C      | pause_minority                                       | ''
            3  | AB     | !B         | pause_minority                                       | ''
            5  | ABC    | A~B        | pause_minority                                       | AC
            6  | ABCD   | AB/CD      | pause_if_all_down nodes=A,B                          | AB
            8  | ABC    | !A         | pause_if_all_down nodes=A                            | ''
            9  | ABC    | AB/C       | pause_if_all_down nodes=Z                            | ABC
            13 | ABCDE  | AB/CDE     | keep-majority                                        | CDE
            14 | ABCD   | AB/CD      | keep-majority                                        | AB
            15 | ABCDE  | AB/CD/E    | keep-majority                                        | ''
            15 | AB     | !A         | keep-majority                                        | ''
            21 | ABC    | A~B        | keep-majority                                        | AC
            21 | ABC    | A~B        | keep-oldest                                          | AC
            21 | ABC    | A~B        | lease-majority                                       | AC
            22 | ABCDE  | ABC/DE B~C | keep-majority                                        | AB
            23 | ABCDE  | ABC/DE     | static-quorum quorum_size=3                          | ABC
            24 | ABC    | AB/C       | static-quorum quorum_size=3                          | ''
            24 | ABCDEF | !F         | static-quorum quorum_size=3                          | ''
            25 | ABCDE  | AB/CDE     | keep-oldest                                          | AB
            26 | ABCD   | A/BCD      | keep-oldest down_if_alone=on                         | BCD
            26 | ABCD   | A/BCD      | keep-oldest down_if_alone=off                        | A
            27 | AB     | A/B        | keep-oldest down_if_alone=on                         | A
            28 | ABCDE  | A/BC/DE    | keep-oldest down_if_alone=on                         | ''
            29 | ABC    | !A         | keep-oldest down_if_alone=off                        | ''
            30 | ABCDE  | ABCD/E     | keep-referee referee=E                               | E
            30 | ABCDE  | ABCD/E     | keep-referee referee=E down_all_if_less_than_nodes=2 | ''
            31 | ABC    | AB/C       | down-all                                             | ''
            """)
    void theSurvivorsServeAndAllComeBackAfterTheRepair(
            int number, String members, String faults, String rule, String survivors) {
        var cluster = new Simulation(members, rule).suffer(faults).waitLong();
        assertThat(cluster.serving()).isEqualTo(survivors);

        cluster.repair().start(faults.startsWith("!") ? faults : "");
        assertThat(cluster.serving()).isEqualTo(members);
    }

    @Test
    void case1UnderIgnoreTheSidesStayApartAfterTheRepair() {
        var cluster = new Simulation("ABC", "ignore").suffer("AB/C").waitLong();
        assertThat(cluster.inStance(Stance.APART)).isEqualTo("ABC");

        cluster.repair().waitLong();
        assertThat(cluster.inStance(Stance.APART)).isEqualTo("ABC");
        assertThat(cluster.standing("A").rivals()).containsExactly("C");
        assertThat(cluster.standing("C").rivals()).containsExactlyInAnyOrder("A", "B");
    }

    @ParameterizedTest(name = "case {0}: {1} leaves {2}")
    @CsvSource({"4, pause_minority, ''", "16, keep-majority, AB"})
    void crashesFarApart(int number, String rule, String survivors) {
        var cluster = new Simulation("ABCDE", rule);
        cluster.crash("E").waitLong().crash("D").waitLong().crash("C").waitLong();
        assertThat(cluster.serving()).isEqualTo(survivors);
    }

    @ParameterizedTest(name = "case 7: recover={0}")
    @CsvSource({"ignore, ABCD, ''", "autoheal, '', BD"})
    void listedNodesOnBothSides(String recover, String stillApart, String winners) {
        var cluster = new Simulation("ABCD", "pause_if_all_down nodes=A,B recover=" + recover);
        assertThat(cluster.suffer("AC/BD").waitLong().serving()).isEqualTo("ABCD");

        assertThat(cluster.repair().inStance(Stance.APART)).isEqualTo(stillApart);
        assertThat(cluster.those(Standing::won)).isEqualTo(winners);
    }

    @ParameterizedTest(name = "case {0}: {4} wins")
    @CsvSource({"10, AB/C, 1, 5, C", "11, AB/C, 2, 2, AB", "12, A/B, 0, 0, B"})
    void autoheal(int number, String split, int clientsOfFirst, int clientsOfLast, String winners) {
        Group members = Members.withClients(Members.of(split), "A", clientsOfFirst);
        members = Members.withClients(members, split.substring(split.length() - 1), clientsOfLast);
        String all = split.replace("/", "");
        var cluster = new Simulation(members, rule("autoheal")).suffer(split).waitLong();
        assertThat(cluster.inStance(Stance.APART)).isEqualTo(all);

        assertThat(cluster.repair().inStance(Stance.UNITED)).isEqualTo(all);
        assertThat(cluster.those(Standing::won)).isEqualTo(winners);
    }

    @ParameterizedTest(name = "case {0}: {1} with the role on {2} leaves {3}")
    @CsvSource({"17, AB/CDE, ABD, AB", "18, ADE/BC, CD, BC"})
    void onlyHoldersOfTheRoleCount(int number, String split, String holders, String survivors) {
        var cluster =
                new Simulation(Members.withRole(Members.of(split), holders, "core"), rule("keep-majority role=core"));
        assertThat(cluster.suffer(split).waitLong().serving()).isEqualTo(survivors);
    }

    @Test
    void case19JoinersThatTheOtherSideHasNotSeenComeUp() {
        var cluster = new Simulation("ABCDEFG", "keep-majority")
                .believe("CDE", Members.withStatus(Members.of("ABCDEFG"), "FG", Status.JOINING));
        assertThat(cluster.suffer("ABFG/CDE").waitLong().serving()).isEqualTo("ABFG");
    }

    @Test
    void case20ALeaverThatTheOtherSideHasSeenGo() {
        var cluster = new Simulation("ABCD", "keep-majority")
                .believe("AB", Members.withStatus(Members.of("ABCD"), "A", Status.LEAVING))
                .believe("CD", Members.withStatus(Members.of("ABCD"), "A", Status.EXITING));
        assertThat(cluster.suffer("AB/CD").waitLong().serving()).isEqualTo("CD");
    }

    @ParameterizedTest(name = "case 32: a lease within reach of {0} leaves {1}")
    @CsvSource({"ABCDE, CDE", "AB, AB", "'', ''"})
    void theLeaseDecides(String withinReach, String survivors) {
        var cluster = new Simulation("ABCDE", "lease-majority").leaseReachedBy(withinReach);
        assertThat(cluster.suffer("AB/CDE").waitLong().serving()).isEqualTo(survivors);
    }

    /** With Akka's default timer, which the next two cases assume. */
    static List<String> akkaStrategies() {
        return List.of(
                        "static-quorum quorum_size=3",
                        "keep-majority",
                        "keep-oldest",
                        "keep-referee referee=A",
                        "down-all",
                        "lease-majority")
                .stream()
                .map(rule -> rule + " stable_after=20s")
                .toList();
    }

    @ParameterizedTest
    @MethodSource("akkaStrategies")
    void case33ACutShorterThanStableAfterStopsNobody(String rule) {
        var cluster = new Simulation("ABCDE", rule)
                .suffer("ABCD/E")
                .pass(10_000)
                .repair()
                .waitLong();
        assertThat(cluster.everStopped()).isEmpty();
        assertThat(cluster.inStance(Stance.UNITED)).isEqualTo("ABCDE");
    }

    @ParameterizedTest
    @MethodSource("akkaStrategies")
    void case34LinksThatKeepChangingStopEverybody(String rule) {
        var cluster = new Simulation("ABCDE", rule).leaseReachedBy("ABCD");
        cluster.suffer("ABCD/E").pass(10_000);
        cluster.suffer("ABC/D/E").pass(10_000).suffer("ABCD/E").pass(10_000).suffer("ABC/D/E");
        assertThat(cluster.pass(4_999).serving()).isEqualTo("ABCD");
        assertThat(cluster.pass(1).serving()).isEmpty();
    }
}
