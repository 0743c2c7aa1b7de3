package io.warren.curator.store;

import static io.warren.curator.Conditions.eventually;
import static io.warren.curator.roster.Rosters.id;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.curator.roster.Census;
import io.warren.curator.roster.Presence;
import io.warren.curator.roster.VoterConfig;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class BatonsTest extends StoreFixture {
    private static final String NAME = "../any text/\u0001";
    private static final Duration NEVER = Duration.ofHours(1);
    private static final Duration MARGIN = Duration.ofMillis(200);
    private static final Census NOBODY = new Census(PROPOSAL, Map.of(), VoterConfig.NONE);

    @Test
    void aBatonThatIsPutDownPassesAtOnceWithAHigherToken() {
        AtomicBoolean changed = new AtomicBoolean();
        Batons a = batons("a", NEVER);
        Batons b = new Batons(session, id("b"), NEVER, () -> changed.set(true));
        long first = a.take(NAME, NOBODY).orElseThrow();
        assertThat(b.take(NAME, NOBODY)).isEmpty();

        a.release(NAME);

        eventually(changed::get);
        assertThat(b.take(NAME, NOBODY).orElseThrow()).isGreaterThan(first);
    }

    @Test
    void tokensRiseOnOneNodeTooAndStartAboveThoseOfANodeAlone() {
        long first = batons("a", NEVER).take(NAME, NOBODY).orElseThrow();

        assertThat(first).isGreaterThan(Integer.MAX_VALUE);
        assertThat(batons("a", NEVER).take(NAME, NOBODY).orElseThrow()).isGreaterThan(first);
    }

    @Test
    void aLivingHolderKeepsItWhoeverElsePutsItDown() {
        assertThat(batons("a", NEVER).take(NAME, NOBODY)).isPresent();
        Batons b = batons("b", Duration.ZERO);
        b.release(NAME);

        assertThat(b.take(NAME, withA(sessionId(), NAME))).isEmpty();
        assertThat(b.take("another", withA(sessionId(), NAME))).isPresent();
    }

    @Test
    void aHolderThatIsBackInAnotherSessionCountsAsLost() {
        assertThat(batons("a", NEVER).take(NAME, NOBODY)).isPresent();

        assertThat(batons("b", Duration.ZERO).take(NAME, withA(sessionId() + 1, NAME)))
                .isPresent();
    }

    @Test
    void aHolderThatNoLongerOffersTheSingletonCountsAsLost() {
        assertThat(batons("a", NEVER).take(NAME, NOBODY)).isPresent();

        assertThat(batons("b", NEVER).take(NAME, withA(sessionId()))).isEmpty();
        assertThat(batons("b", Duration.ZERO).take(NAME, withA(sessionId()))).isPresent();
    }

    @Test
    void aLostBatonPassesOnlyAfterTheMargin() {
        assertThat(batons("a", NEVER).take(NAME, NOBODY)).isPresent();

        assertThat(timeToTake(batons("b", MARGIN))).isGreaterThanOrEqualTo(MARGIN);
    }

    @Test
    void theMarginStartsAnewForANodeThatHadStoppedAsking() {
        assertThat(batons("a", NEVER).take(NAME, NOBODY)).isPresent();
        Batons b = batons("b", MARGIN);
        assertThat(b.take(NAME, NOBODY)).isEmpty();
        b.release(NAME);
        long released = System.nanoTime();
        eventually(() -> System.nanoTime() - released > MARGIN.toNanos());

        assertThat(timeToTake(b)).isGreaterThanOrEqualTo(MARGIN);
    }

    private Batons batons(String node, Duration margin) {
        return new Batons(session, id(node), margin, () -> {});
    }

    private long sessionId() {
        return new Directory(session, () -> {}).sessionId();
    }

    private static Census withA(long session, String... offered) {
        return new Census(
                PROPOSAL, Map.of(id("a"), new Presence(session, true, false, 0, 0, Set.of(offered))), VoterConfig.NONE);
    }

    private static Duration timeToTake(Batons batons) {
        long start = System.nanoTime();
        eventually(() -> batons.take(NAME, NOBODY).isPresent());
        return Duration.ofNanos(System.nanoTime() - start);
    }
}
