package io.warren.curator.formation;

import static io.warren.curator.roster.Rosters.disc;
import static io.warren.curator.roster.Rosters.emptied;
import static io.warren.curator.roster.Rosters.founded;
import static io.warren.curator.roster.Rosters.peer;
import static io.warren.curator.roster.Rosters.ram;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Wire;
import io.warren.spi.cluster.Member;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormationTest {
    private static final Set<String> LISTED = Set.of("a", "b", "c");
    private static final Standing A = blank(disc("a"));
    private static final Standing B = blank(disc("b"));
    private static final Standing C = blank(disc("c"));
    private static final Roster ELSEWHERE = Roster.propose(UUID.randomUUID(), true, List.of(disc("b")));

    @Test
    void aNodeWithoutAListFoundsAClusterOfOne() {
        assertThat(decide(new Standing(disc("a"), true, true, Set.of(), null)))
                .isEqualTo(new Verdict.Found(List.of(disc("a"))));
    }

    @Test
    void exactlyOneFoundsAndItIsTheHolderOfDataOrElseTheFirstDiscNode() {
        assertThat(founders(C, B, A)).containsExactly("a");
        assertThat(founders(blank(ram("a")), B, C)).containsExactly("b");
        assertThat(founders(A, B, holding(ram("c")))).containsExactly("c");
        assertThat(decide(holding(disc("c")), B, A))
                .isEqualTo(new Verdict.Found(List.of(disc("c"), disc("a"), disc("b"))));
    }

    @Test
    void nothingIsFoundedWhileAListedNodeIsAway() {
        assertWaits(Formation.decide(A, new Survey(List.of(B), List.of("c cannot be reached"))), "c cannot be reached");
    }

    @Test
    void nothingIsFoundedOnTwoNodesData() {
        assertWaits(decide(holding(disc("a")), B, holding(disc("c"))), "a, c each hold data");
    }

    @Test
    void nothingIsFoundedOnSettingsThatDiffer() {
        assertWaits(decide(A, B, new Standing(disc("c"), false, true, Set.of("c"), null)), "c has another list");
        assertWaits(decide(A, B, new Standing(disc("c"), false, false, LISTED, null)), "cluster.zookeeper.connect");
        assertWaits(decide(blank(disc("0")), A, B, C), "not in its own list");
    }

    @Test
    void aNamesakeIsRefused() {
        assertThat(decide(blank(emptied("a")), A, B)).isEqualTo(new Verdict.Refuse(Formation.nameTaken("a")));
    }

    @Test
    void aNodeThatHasASeatTakesItFromTheLatestRoster() {
        Roster proposal = founded("a", "b", "c");

        assertThat(decide(C, member("a", proposal), member("b", proposal.nextRevision())))
                .isEqualTo(new Verdict.Enter(proposal.nextRevision()));
    }

    @Test
    void aBlankNodeAppliesToTheMembersThatAnswer() {
        Survey survey = new Survey(List.of(member("a", founded("a", "b"))), List.of("b cannot be reached"));

        assertThat(Formation.decide(C, survey)).isEqualTo(new Verdict.Apply(List.of(peer("a"))));
    }

    @Test
    void aNodeThatReturnsEmptyAppliesToTheClusterThatKnowsItsName() {
        assertThat(decide(blank(emptied("c")), member("a", founded("a", "c")), member("b", ELSEWHERE)))
                .isEqualTo(new Verdict.Apply(List.of(peer("a"))));
    }

    @Test
    void aStrangerDoesNotChooseBetweenTwoClusters() {
        assertWaits(decide(C, member("a", founded("a")), member("b", ELSEWHERE)), "a, b belong to different clusters");
    }

    @Test
    void aNodeWithDataDoesNotJoin() {
        assertThat(decide(holding(disc("c")), member("a", founded("a")), B))
                .isInstanceOfSatisfying(
                        Verdict.Refuse.class,
                        refusal -> assertThat(refusal.reason()).contains("holds data of its own"));
    }

    @Test
    void aStandingCrossesTheWireAsItWas() {
        for (Standing standing :
                List.of(new Standing(ram("a"), true, false, LISTED, null), member("b", founded("a", "b")))) {
            assertThat(Wire.decode(Wire.encode(standing::write), Standing::read))
                    .isEqualTo(standing);
        }
    }

    private static Standing blank(Member member) {
        return new Standing(member, false, true, LISTED, null);
    }

    private static Standing holding(Member member) {
        return new Standing(member, true, true, LISTED, null);
    }

    private static Standing member(String name, Roster roster) {
        return new Standing(disc(name), false, true, LISTED, roster);
    }

    private static Verdict decide(Standing self, Standing... others) {
        return Formation.decide(self, new Survey(List.of(others), List.of()));
    }

    private static List<String> founders(Standing... nodes) {
        return Stream.of(nodes)
                .filter(self -> decide(self, othersThan(self, nodes)) instanceof Verdict.Found)
                .map(Standing::name)
                .toList();
    }

    private static Standing[] othersThan(Standing self, Standing... nodes) {
        return Stream.of(nodes).filter(node -> !node.equals(self)).toArray(Standing[]::new);
    }

    private static void assertWaits(Verdict verdict, String reason) {
        assertThat(verdict)
                .isInstanceOfSatisfying(
                        Verdict.Wait.class, wait -> assertThat(wait.reason()).contains(reason));
    }
}
