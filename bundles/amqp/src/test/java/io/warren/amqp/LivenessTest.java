package io.warren.amqp;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.amqp.Liveness.Sample;
import io.warren.amqp.Liveness.Verdict;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class LivenessTest {
    private static final Sample IDLE = new Sample(0, 0, 0, false, true, false);

    @Test
    void aClientIsSilentAfterTwoHeartbeatPeriods() {
        Liveness liveness = new Liveness(10, 0);
        assertThat(liveness.judge(IDLE, seconds(20))).isNotEqualTo(Verdict.SILENT);
        assertThat(liveness.judge(IDLE, seconds(21))).isEqualTo(Verdict.SILENT);
    }

    @Test
    void aClientIsNotBlamedWhileTheBrokerDoesNotReadIt() {
        assertThat(new Liveness(10, 0).judge(new Sample(0, 0, 1, true, true, true), seconds(100)))
                .isEqualTo(Verdict.WELL);
    }

    @Test
    void aHeartbeatIsSentByHalfThePeriodUnlessSomethingElseWas() {
        Liveness liveness = new Liveness(20, 0);
        assertThat(liveness.judge(IDLE, seconds(1))).isEqualTo(Verdict.WELL);
        assertThat(liveness.judge(IDLE, seconds(10))).isEqualTo(Verdict.SEND_HEARTBEAT);
        assertThat(liveness.judge(new Sample(0, 0, 1, false, true, false), seconds(20)))
                .isEqualTo(Verdict.WELL);
    }

    @Test
    void withoutHeartbeatsAClientMayIdleForEver() {
        assertThat(new Liveness(0, 0).judge(IDLE, seconds(1_000_000))).isEqualTo(Verdict.WELL);
    }

    @Test
    void aClientThatNeitherReadsNorWorksIsGivenUpAfterAMinute() {
        Liveness liveness = new Liveness(0, 0);
        assertThat(liveness.judge(new Sample(1, 1, 0, false, false, false), seconds(100)))
                .isEqualTo(Verdict.WELL);
        assertThat(liveness.judge(new Sample(2, 1, 0, false, false, false), seconds(160)))
                .isEqualTo(Verdict.WELL);
        assertThat(liveness.judge(new Sample(3, 1, 0, false, false, false), seconds(161)))
                .isEqualTo(Verdict.NOT_READING);
    }

    @Test
    void heartbeatsDoNotExcuseABodyThatHoldsUpOthers() {
        Liveness liveness = new Liveness(0, 0);
        assertThat(liveness.judge(new Sample(1, 0, 0, false, true, true), seconds(10)))
                .isEqualTo(Verdict.WELL);
        assertThat(liveness.judge(new Sample(2, 0, 0, false, true, true), seconds(11)))
                .isEqualTo(Verdict.STALLED_IN_BODY);
    }

    private static long seconds(long count) {
        return TimeUnit.SECONDS.toNanos(count);
    }
}
