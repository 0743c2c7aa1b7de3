package io.warren.itests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class StopwatchTest {
    private final Stopwatch patient = new Stopwatch(Duration.ofMinutes(1));

    @Test
    void everyAnswerIsChecked() throws Exception {
        var answers = new ArrayList<Integer>();

        Timing timing = patient.time(3, new AtomicInteger()::incrementAndGet, answers::add);

        assertThat(answers).containsExactly(1, 2, 3);
        assertThat(timing.cutOff()).isFalse();
    }

    @Test
    void aWrongAnswerHasNoTime() {
        assertThatIllegalStateException()
                .isThrownBy(() -> patient.time(1, () -> "wrong", answer -> {
                    throw new IllegalStateException(answer);
                }));
    }

    @Test
    void aCallThatNeverEndsIsCutOffAtTheLimit() throws Exception {
        Timing timing = new Stopwatch(Duration.ofMillis(50)).time(3, new LinkedBlockingQueue<>()::take, answer -> {});

        assertThat(timing).isEqualTo(new Timing(0.05, 0.05, true));
    }
}
