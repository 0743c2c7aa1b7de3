package io.warren.itests.benchmark;

import static io.warren.itests.harness.BrokerKind.RABBITMQ;
import static io.warren.itests.harness.BrokerKind.WARREN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ReportTest {
    private static final Row ROW = Row.row("x", "some load", "-u x").aimingAt(2.5, 8);

    private final Report report = new Report();

    @Test
    void judgesRateAndCpuSeparately() {
        report.add(ROW, Map.of(WARREN, result(250_000, 2), RABBITMQ, result(100_000, 14)));

        assertThat(report.render())
                .containsIgnoringWhitespaces("| x | some load | 2.50x | 2.5x, met | 1/7.00 | 1/8, missed |");
    }

    @Test
    void oneBrokerAloneHasFiguresButNoRatios() {
        report.add(ROW, Map.of(WARREN, result(250_000, 2)));

        assertThat(report.render())
                .containsIgnoringWhitespaces("| x | Warren | 1,000 | 250,000 | 0.15 / 2.50 | - | 2.00 | 5.00 |")
                .doesNotContain("ratio");
    }

    @Test
    void repetitionsGiveTheMedianOfEachFigure() {
        assertThat(Result.median(List.of(result(900, 2), result(100, 1), result(200, 30))))
                .isEqualTo(result(200, 2));
    }

    @Test
    void operationsAreJudgedByRatioAndAPlainCtlCallByItsTime() {
        var slow = new Timing(3, 3, false);
        report.addOperations(
                10_000,
                Map.of(
                        WARREN,
                                Map.of(
                                        Operation.LIST,
                                        new Timing(2, 1.5, false),
                                        Operation.CTL,
                                        new Timing(0.7, 0.6, false)),
                        RABBITMQ, Map.of(Operation.LIST, slow, Operation.CTL, slow)));

        assertThat(report.render())
                .containsIgnoringWhitespaces(
                        "all queues | 10,000 | 1,500 (2,000) | 3,000 (3,000) | 2.00x | 2.0x, met |")
                .containsIgnoringWhitespaces("| 5.00x | 0.5 s, missed |")
                .containsIgnoringWhitespaces("per object | 10,000 | - | - | - | - |");
    }

    @Test
    void aCallThatWasCutOffGivesOnlyABound() {
        var quick = new Timing(1, 1, false);
        var cutOff = new Timing(9, 9, true);
        report.addOperations(
                5,
                Map.of(
                        WARREN, Map.of(Operation.IMPORT, quick, Operation.POLICY, cutOff),
                        RABBITMQ, Map.of(Operation.IMPORT, cutOff, Operation.POLICY, quick)));

        assertThat(report.render())
                .containsIgnoringWhitespaces("| over 9,000 (9,000) | over 9.00x | 2.0x, met |")
                .containsIgnoringWhitespaces("| over 9,000 (9,000) | 1,000 (1,000) | - | - |");
    }

    @Test
    void aClustersFigureMeetsItsTargetByStayingBelowIt() {
        Figure gap = Figure.of("Gap, ms", 150);
        Figure memory = Figure.of("Memory, MB", 400);
        report.addFigures(Map.of(WARREN, Map.of(gap, 90.0, memory, 401.0), RABBITMQ, Map.of(gap, 200.0)));

        assertThat(report.render())
                .containsIgnoringWhitespaces("| Gap, ms | 90.0 | 200.0 | 150, met |")
                .containsIgnoringWhitespaces("| Memory, MB | 401.0 | - | 400, missed |");
    }

    private static Result result(double consumeRate, double brokerCpu) {
        return new Result(1_000, consumeRate, Optional.of(new Latency(150, 2_500)), Optional.empty(), brokerCpu, 5);
    }
}
