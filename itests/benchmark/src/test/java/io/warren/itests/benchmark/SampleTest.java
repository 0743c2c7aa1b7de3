package io.warren.itests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The lines are PerfTest 2.22.1's. */
class SampleTest {
    @Test
    void readsALineWithoutConfirms() {
        String line = "id: test-141620-149, time 1.002 s, sent: 52473 msg/s, received: 38982 msg/s,"
                + " min/median/75th/95th/99th consumer latency: 353/33125/48359/79618/86173 µs";

        assertThat(Sample.parse(line))
                .contains(new Sample(1.002, 52473, 38982, Optional.of(new Latency(33125, 86173)), Optional.empty()));
    }

    @Test
    void readsALineWithConfirms() {
        String line = "id: test-141623-618, time 2.000 s, sent: 17976 msg/s, confirmed: 18000 msg/s, nacked: 0 msg/s,"
                + " received: 19947 msg/s, min/median/75th/95th/99th consumer latency: 344/6904/90826/206545/212920 µs,"
                + " confirm latency: 500/8327/11049/19370/23061 µs";

        assertThat(Sample.parse(line))
                .contains(new Sample(
                        2,
                        17976,
                        19947,
                        Optional.of(new Latency(6904, 212920)),
                        Optional.of(new Latency(8327, 23061))));
    }

    @Test
    void aSecondWithoutDeliveriesHasNoLatency() {
        String line = "id: test-1, time 3.000 s, sent: 0.50 msg/s, received: 0 msg/s,"
                + " min/median/75th/95th/99th consumer latency: 0/0/0/0/0 µs";

        assertThat(Sample.parse(line)).contains(new Sample(3, 0.5, 0, Optional.empty(), Optional.empty()));
    }

    @Test
    void passesOverOtherLines() {
        assertThat(Sample.parse("id: test-141620-149, starting consumer #0")).isEmpty();
        assertThat(Sample.parse("id: test-141620-149, receiving rate avg: 60300 msg/s"))
                .isEmpty();
    }
}
