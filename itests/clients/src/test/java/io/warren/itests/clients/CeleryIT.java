package io.warren.itests.clients;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Command;
import io.warren.itests.harness.SharedBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real worker, with the broker carrying tasks, results and remote control. */
@Tag("other-clients")
class CeleryIT {
    private static Process worker;

    @BeforeAll
    static void startWorker() throws IOException {
        worker = python("celery", "--app=celery_tasks", "worker", "--hostname=worker@test", "--concurrency=2")
                .redirectErrorStream(true)
                .redirectOutput(Path.of("target/celery-worker.log").toFile())
                .start();
    }

    @AfterAll
    static void theWorkerStopsCleanly() throws InterruptedException {
        worker.destroy();
        try {
            assertThat(worker.waitFor(30, SECONDS)).as("the worker stopped").isTrue();
        } finally {
            worker.descendants().forEach(ProcessHandle::destroyForcibly);
            worker.destroyForcibly();
        }
    }

    @Test
    void resultsComeBack() throws IOException {
        assertThat(run("round_trip")).containsExactly("[10, 11, 12]");
    }

    @Test
    void aTaskThatIsAcknowledgedLateCanRetry() throws IOException {
        assertThat(run("retry")).containsExactly("retries 1");
    }

    @Test
    void scheduledTasksDoNotHoldUpOthers() throws IOException {
        assertThat(run("behind_scheduled_tasks")).containsExactly("3");
    }

    @Test
    void theWorkerAnswersRemoteControl() throws IOException {
        assertThat(run("remote_control")).containsExactly("[{'worker@test': {'ok': 'pong'}}]");
    }

    private static Stream<String> run(String scenario) throws IOException {
        return Command.run(python("celery_tasks", scenario)).lines();
    }

    private static ProcessBuilder python(String... moduleAndArguments) {
        ProcessBuilder command = Python.module(moduleAndArguments);
        command.environment().put("BROKER_URL", SharedBroker.get().uri().toString());
        return command;
    }
}
