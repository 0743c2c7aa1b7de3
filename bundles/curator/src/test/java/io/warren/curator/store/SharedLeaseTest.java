package io.warren.curator.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.curator.roster.Rosters;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SharedLeaseTest extends StoreFixture {
    private static final String ALL = "abcde";

    @Test
    void theFirstSideToAskHasItHoweverOftenItsNodesAsk() {
        assertThat(acquire("ab", ALL)).isTrue();
        assertThat(acquire("cde", ALL)).isFalse();
        assertThat(acquire("ab", ALL)).isTrue();
    }

    @Test
    void itPassesToOnlyOnePartOfASideThatSplitsAgain() {
        assertThat(acquire("abcd", ALL)).isTrue();
        assertThat(acquire("cd", ALL)).isTrue();
        assertThat(acquire("ab", ALL)).isFalse();
    }

    @Test
    void aClusterThatIsWholeFreesIt() {
        assertThat(acquire("ab", ALL)).isTrue();
        assertThat(acquire(ALL, ALL)).isTrue();
        assertThat(acquire("cde", ALL)).isTrue();
    }

    @Test
    void holdersThatHaveBeenForgottenHaveNoSay() {
        assertThat(acquire("ab", ALL)).isTrue();
        assertThat(acquire("cd", "cde")).isTrue();
        assertThat(acquire("e", "cde")).isFalse();
    }

    @Test
    void eachDataCentreHasItsOwn() {
        assertThat(acquire("a", "ab")).isTrue();
        assertThat(acquire("c", "cde")).isTrue();
        assertThat(acquire("b", "ab")).isFalse();
    }

    private boolean acquire(String side, String members) {
        return new SharedLease(() -> session).acquire(ids(side), ids(members));
    }

    private static Set<UUID> ids(String letters) {
        return letters.chars().mapToObj(Character::toString).map(Rosters::id).collect(Collectors.toSet());
    }
}
