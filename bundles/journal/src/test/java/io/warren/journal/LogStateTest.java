package io.warren.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LogStateTest {
    private final Segment one = new Segment(new FileHeader(1, 1));
    private final Segment two = new Segment(new FileHeader(2, 2));
    private final LogState log = new LogState(new UUID(0, 1));

    private List<String> spans() {
        return log.spans().stream().map(span -> span.first + ".." + span.last).toList();
    }

    @Test
    void aRunOfKeysTakesOneSpanPerSegmentInWhateverOrderItArrives() {
        LongStream.of(0, 2, 4, 3, 1).forEach(key -> log.add(one, key, key, 100));
        LongStream.of(7, 6, 5).forEach(key -> log.add(two, key, key, 100));

        assertThat(spans()).containsExactly("0..4", "5..7");
        assertThat(one.liveBytes()).isEqualTo(500);
    }

    @Test
    void removalsSplitSpansAndTakeTheirShareOfTheBytes() {
        log.add(one, 0, 9, 1000);
        log.add(two, 10, 19, 2000);

        log.remove(3, 4);
        log.remove(8, 14);

        assertThat(spans()).containsExactly("0..2", "5..7", "15..19");
        assertThat(List.of(one.liveBytes(), two.liveBytes())).containsExactly(600L, 1000L);

        log.remove(0, 18);

        assertThat(List.of(one.isEmpty(), two.isEmpty())).containsExactly(true, false);
    }
}
