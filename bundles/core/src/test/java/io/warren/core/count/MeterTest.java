package io.warren.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.status.Event;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class MeterTest {
    private long seconds;
    private final Meter meter = new Meter(() -> TimeUnit.SECONDS.toNanos(seconds));

    @Test
    void theRateIsThatOfTheLastWholeInterval() {
        meter.add(Event.PUBLISH, 50);
        assertThat(rateAt(4)).isZero();
        assertThat(rateAt(5)).isEqualTo(10);
        meter.add(Event.PUBLISH, 5);
        assertThat(rateAt(9)).isEqualTo(10);
        assertThat(rateAt(10)).isEqualTo(1);
    }

    @Test
    void aMeterThatNobodyTouchedForLongHasItsTotalAndNoRate() {
        meter.add(Event.PUBLISH, 50);

        assertThat(rateAt(10)).isZero();
        assertThat(meter.read().total(Event.PUBLISH)).isEqualTo(50);
    }

    private double rateAt(long time) {
        seconds = time;
        return meter.read().rate(Event.PUBLISH);
    }
}
