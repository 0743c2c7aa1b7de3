package io.warren.resolver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RankingTest {
    private static final Offer LOW = new Offer("low", "1", -1, true);
    private static final Offer FIRST = new Offer("a_first", "1", 0, true);
    private static final Offer SECOND = new Offer("b-second", "1", 0, true);

    @Test
    void rankDecidesAndThenTheName() {
        assertThat(candidates(null, stock(SECOND, LOW, FIRST), stock(LOW, FIRST, SECOND)))
                .containsExactly(FIRST, SECOND, LOW);
    }

    @Test
    void onlyWhatIsDeployedOnEveryMemberIsACandidate() {
        Offer named = new Offer(SECOND.name(), "1", 0, false);

        assertThat(candidates(null, stock(FIRST, SECOND, LOW), stock(named, LOW)))
                .containsExactly(LOW);
    }

    @Test
    void theIncumbentOutlastsAMemberThatNeverHadItButNotOneThatRemovedIt() {
        assertThat(candidates("a-first", stock(LOW), stock(FIRST, LOW))).containsExactly(FIRST, LOW);
        assertThat(candidates("a-first", new Stock(List.of(LOW), Set.of(FIRST.key())), stock(FIRST, LOW)))
                .containsExactly(LOW);
    }

    @Test
    void aVersionIsAgreedOnceEveryMemberHasIt() {
        Offer newer = new Offer("low", "2", -1, true);

        assertThat(Ranking.agreed(List.of(stock(newer), stock(LOW)), "low")).isEmpty();
        assertThat(Ranking.agreed(List.of(stock(newer), stock()), "low")).isEmpty();
        assertThat(Ranking.agreed(List.of(stock(newer), stock(newer)), "low")).contains(newer);
    }

    private static List<Offer> candidates(String incumbent, Stock... stocks) {
        return Ranking.candidates(List.of(stocks), Optional.ofNullable(incumbent));
    }

    private static Stock stock(Offer... offers) {
        return new Stock(List.of(offers), Set.of());
    }
}
