package io.warren.itests.clients;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Command;
import io.warren.itests.harness.SharedBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("other-clients")
class AmqplibIT {
    private static final String PACKAGE = "amqplib@2.4.6";
    private static final Path PREFIX = Path.of("target/node").toAbsolutePath();

    @BeforeAll
    static void install() throws IOException {
        Command.run(new ProcessBuilder(
                "npm",
                "install",
                "--prefix",
                PREFIX.toString(),
                "--no-save",
                "--no-audit",
                "--ignore-scripts",
                PACKAGE));
    }

    @Test
    void aWorkQueueConfirmsAndDeliversInOrder() throws IOException {
        assertThat(run("workQueue")).containsExactly("1000 in order");
    }

    @Test
    void aDeadLetterKeepsItsHeaders() throws IOException {
        assertThat(run("deadLetter")).containsExactly("expired {\"list\":[1.5,\"two\",true,null]}");
    }

    @Test
    void refusalsBecomeTheRightEvents() throws IOException {
        assertThat(run("refusals")).containsExactly("returned 312", "closed 404");
    }

    @Test
    void directReplyToCarriesAnAnswer() throws IOException {
        assertThat(run("rpc")).containsExactly("PING");
    }

    private static Stream<String> run(String scenario) throws IOException {
        var command = new ProcessBuilder(
                "node",
                "src/test/node/amqplib-scenarios.js",
                SharedBroker.get().uri().toString(),
                scenario);
        command.environment().put("NODE_PATH", PREFIX.resolve("node_modules").toString());
        return Command.run(command).lines();
    }
}
