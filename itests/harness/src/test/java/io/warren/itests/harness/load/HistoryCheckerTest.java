package io.warren.itests.harness.load;

import static io.warren.itests.harness.load.HistoryChecker.Kind.CORRUPTED;
import static io.warren.itests.harness.load.HistoryChecker.Kind.INVENTED;
import static io.warren.itests.harness.load.HistoryChecker.Kind.LOST;
import static io.warren.itests.harness.load.HistoryChecker.Kind.REORDERED;
import static io.warren.itests.harness.load.HistoryChecker.Kind.UNANSWERED;
import static io.warren.itests.harness.load.HistoryChecker.Kind.UNMARKED_REPEAT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.load.HistoryChecker.Violation;
import org.junit.jupiter.api.Test;

class HistoryCheckerTest {
    private static final String QUEUE = "work";
    private static final String DEAD = "dead";

    private final HistoryChecker checker = new HistoryChecker();

    @Test
    void acceptsWhatACrashMayDo() {
        publishConfirmed("a1", "a2");
        publish("a3", "a4");
        deliver(QUEUE, "a1", "a2");
        checker.acked("a1");

        redeliver(QUEUE, "a1", "a2", "a4");
        checker.acked("a2");

        assertThat(checker.violations()).isEmpty();
        assertThat(checker.losses()).isEmpty();
    }

    @Test
    void catchesAConfirmedMessageThatNeverArrives() {
        publishConfirmed("a1");

        assertThat(checker.losses()).containsExactly(new Violation(LOST, "a1", QUEUE));
    }

    @Test
    void catchesAnUnackedDeliveryThatNeverComesAgain() {
        publishConfirmed("a1");
        deliver(QUEUE, "a1");

        assertThat(checker.losses()).containsExactly(new Violation(LOST, "a1", QUEUE));
    }

    @Test
    void catchesADeadLetterThatNeverArrives() {
        publishConfirmed("a1", "a2");
        deliver(QUEUE, "a1", "a2");
        checker.rejecting("a1", DEAD);
        checker.rejecting("a2", DEAD);
        deliver(DEAD, "a2");
        checker.acked("a2");

        assertThat(checker.losses()).containsExactly(new Violation(LOST, "a1", QUEUE));
    }

    @Test
    void catchesAMessageThatNobodySentToThatQueue() {
        publish("a1");
        deliver(QUEUE, "z9");
        checker.acked("z9");
        deliver(DEAD, "a1");

        assertThat(checker.violations())
                .containsExactly(new Violation(INVENTED, "z9", QUEUE), new Violation(INVENTED, "a1", DEAD));
    }

    @Test
    void catchesAChangedBodyEvenInARepeat() {
        publish("a1");
        deliver(QUEUE, "a1");
        checker.delivered("a1", QUEUE, body("a2"), true);

        assertThat(checker.violations()).containsExactly(new Violation(CORRUPTED, "a1", QUEUE));
    }

    @Test
    void catchesFirstDeliveriesOutOfOrderEvenIfMarked() {
        publish("a1", "a2", "a3");
        deliver(QUEUE, "a3", "a1");
        redeliver(QUEUE, "a2");

        assertThat(checker.violations())
                .containsExactly(new Violation(REORDERED, "a1", QUEUE), new Violation(REORDERED, "a2", QUEUE));
    }

    @Test
    void letsLanesOvertakeEachOther() {
        publish("a1", "b1", "a2");
        deliver(QUEUE, "b1", "a1", "a2");

        assertThat(checker.violations()).isEmpty();
    }

    @Test
    void catchesAnUnmarkedRepeat() {
        publish("a1", "a2");
        deliver(QUEUE, "a1");
        redeliver(QUEUE, "a2");
        deliver(QUEUE, "a1", "a2");

        assertThat(checker.violations())
                .containsExactly(
                        new Violation(UNMARKED_REPEAT, "a1", QUEUE), new Violation(UNMARKED_REPEAT, "a2", QUEUE));
    }

    @Test
    void allowsOneUnmarkedDeadLetterForEachRejection() {
        publish("a1");
        deliver(QUEUE, "a1");
        checker.rejecting("a1", DEAD);
        deliver(DEAD, "a1");
        redeliver(QUEUE, "a1");
        checker.rejecting("a1", DEAD);
        redeliver(DEAD, "a1");
        deliver(DEAD, "a1");
        assertThat(checker.violations()).isEmpty();

        deliver(DEAD, "a1");
        assertThat(checker.violations()).containsExactly(new Violation(UNMARKED_REPEAT, "a1", DEAD));
    }

    @Test
    void catchesAPublishThatGetsNoAnswerOnAnOpenConnection() {
        publish("a1", "a2", "a3", "b1");
        checker.confirmed("a1");
        checker.nacked("a3");
        checker.abandoned("b");

        assertThat(checker.unanswered()).containsExactly(new Violation(UNANSWERED, "a2", QUEUE));
    }

    @Test
    void aNackedMessageMayArriveOrNot() {
        publish("a1", "a2");
        checker.nacked("a1");
        checker.nacked("a2");
        deliver(QUEUE, "a2");

        assertThat(checker.violations()).isEmpty();
        assertThat(checker.losses()).isEmpty();
    }

    @Test
    void acceptsCompetingConsumersThatReportInAnyOrder() {
        publish("a1", "a2", "a3");
        deliverTo("x", "a3");
        checker.deliveredTo("x", "a1", QUEUE, body("a1"), true);
        deliverTo("y", "a1", "a2");

        assertThat(checker.violations()).isEmpty();
    }

    @Test
    void catchesEachFaultAmongCompetingConsumers() {
        publish("a1", "a2", "a3");
        deliverTo("x", "a2", "a1", "z9");
        deliverTo("y", "a2");
        checker.deliveredTo("y", "a3", QUEUE, body("a1"), true);

        assertThat(checker.violations())
                .containsExactly(
                        new Violation(REORDERED, "a1", QUEUE),
                        new Violation(INVENTED, "z9", QUEUE),
                        new Violation(UNMARKED_REPEAT, "a2", QUEUE),
                        new Violation(CORRUPTED, "a3", QUEUE));
    }

    /** An id's letter is its lane. */
    private void publish(String... ids) {
        for (String id : ids) {
            checker.publishing(id, QUEUE, id.substring(0, 1), body(id));
        }
    }

    private void publishConfirmed(String... ids) {
        for (String id : ids) {
            publish(id);
            checker.confirmed(id);
        }
    }

    private void deliver(String queue, String... ids) {
        for (String id : ids) {
            checker.delivered(id, queue, body(id), false);
        }
    }

    private void deliverTo(String consumer, String... ids) {
        for (String id : ids) {
            checker.deliveredTo(consumer, id, QUEUE, body(id), false);
        }
    }

    private void redeliver(String queue, String... ids) {
        for (String id : ids) {
            checker.delivered(id, queue, body(id), true);
        }
    }

    private static byte[] body(String id) {
        return ("body of " + id).getBytes(UTF_8);
    }
}
