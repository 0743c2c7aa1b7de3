package io.warren.amqp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BodyBudgetTest {
    private final BodyBudget budget = new BodyBudget(100, 150);
    private final BodyBudget.Share first = budget.new Share();
    private final BodyBudget.Share second = budget.new Share();
    private final BodyBudget.Share idle = budget.new Share();

    @Test
    void onceItIsSpentOnlyTheOldestHolderReadsOn() {
        first.grow(10);
        second.grow(89);
        assertThat(second.mayGrow()).isTrue();

        second.grow(11);
        assertThat(List.of(first, second, idle)).map(BodyBudget.Share::mayGrow).containsExactly(true, false, false);
        assertThat(List.of(first, second, idle))
                .map(BodyBudget.Share::isInTheWay)
                .containsExactly(true, true, false);

        first.release(10);
        assertThat(List.of(first, second, idle)).map(BodyBudget.Share::mayGrow).containsExactly(false, true, false);

        second.release(100);
        assertThat(idle.mayGrow()).isTrue();
    }

    @Test
    void oneConnectionMayHoldTheLargestMessageAndNoMore() {
        first.grow(150);
        assertThatThrownBy(() -> first.grow(1))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("exceed 150 bytes");
    }
}
