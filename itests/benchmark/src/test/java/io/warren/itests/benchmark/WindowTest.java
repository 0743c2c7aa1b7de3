package io.warren.itests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class WindowTest {
    private final Window window = new Window(2, 4);

    @Test
    void leavesOutTheWarmUpsMessagesLatencyAndCpu() {
        add(1, 7, 9_000, 10);
        add(2, 7, 9_000, 20);
        add(4, 400_000, 100, 23);
        add(6, 600_000, 300, 28);

        assertThat(window.result())
                .isEqualTo(
                        new Result(1_000_000, 500_000, Optional.of(new Latency(200, 2_000)), Optional.empty(), 4, 12));
    }

    @Test
    void weighsEachRateByTheTimeItCovers() {
        add(2, 0, 1, 0);
        add(3, 1_000, 1, 1);
        add(6, 200, 1, 2);

        assertThat(window.result().consumeRate()).isEqualTo(400);
    }

    @Test
    void fillsOnTimeThoughSamplesComeALittleEarlyOrLate() {
        add(1.001, 1, 1, 0);
        assertThat(window.isFull()).isFalse();
        add(1.999, 1, 1, 0);
        add(5.002, 1, 1, 0);
        assertThat(window.isFull()).isFalse();
        add(5.998, 1, 1, 0);
        assertThat(window.isFull()).isTrue();
    }

    @Test
    void refusesARunThatConsumedNothing() {
        add(2, 500, 1, 0);
        add(6, 0, 1, 1);

        assertThatIllegalStateException().isThrownBy(window::result).withMessageContaining("Nothing was consumed");
    }

    /** Twice as much is published as consumed, and the client uses three times the broker's CPU. */
    private void add(double time, double consumeRate, double p50, int brokerCpuSeconds) {
        var sample = new Sample(
                time, 2 * consumeRate, consumeRate, Optional.of(new Latency(p50, 10 * p50)), Optional.empty());
        Duration brokerCpu = Duration.ofSeconds(brokerCpuSeconds);
        window.add(new Window.Reading(sample, brokerCpu, brokerCpu.multipliedBy(3)));
    }
}
