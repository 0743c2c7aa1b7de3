package io.warren.itests.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Command;
import io.warren.itests.harness.SharedBroker;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("other-clients")
class PikaIT {
    @Test
    void aWorkQueueConfirmsPrefetchesAndRedelivers() throws IOException {
        assertThat(run("work_queue"))
                .containsExactly("job-0 0 False", "job-1 1 False", "job-1 1 True", "job-2 2 False");
    }

    @Test
    void aTopicExchangeFilters() throws IOException {
        assertThat(run("topics")).containsExactly("disk.error 0");
    }

    @Test
    void refusalsBecomeTheRightExceptions() throws IOException {
        assertThat(run("refusals")).containsExactly("returned 312", "nacked", "closed 404");
    }

    @Test
    void directReplyToCarriesAnAnswer() throws IOException {
        assertThat(run("rpc")).containsExactly("PING");
    }

    private static Stream<String> run(String scenario) throws IOException {
        return Command.run(
                        Python.module("pika_scenarios", SharedBroker.get().uri().toString(), scenario))
                .lines();
    }
}
