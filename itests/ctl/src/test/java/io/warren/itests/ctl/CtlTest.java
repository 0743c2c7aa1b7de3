package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.ConnectionFactory;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.SharedBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

/** Runs bin/warrenctl on a shared node. Each test keeps to names of its own. */
abstract class CtlTest {
    final Broker broker = SharedBroker.get();
    final String unique = "t" + UUID.randomUUID().toString().substring(0, 8);

    @TempDir
    Path folder;

    /** The lines of a command that must succeed. */
    List<String> ctl(String... arguments) throws IOException {
        return succeeds(broker.ctlCommand(arguments));
    }

    /** The complaint of a command that must end with this code. */
    String fails(int exitCode, String... arguments) throws IOException {
        return fails(exitCode, broker.ctlCommand(arguments));
    }

    ProcessBuilder withInput(String input, String... arguments) throws IOException {
        return broker.ctlCommand(arguments)
                .redirectInput(Files.writeString(folder.resolve("input"), input).toFile());
    }

    /** Makes the virtual host {@link #unique}, and gives guest's way into it. */
    ConnectionFactory ownHost() throws IOException {
        ctl("add_vhost", unique);
        ctl("set_permissions", "-p", unique, "guest", ".*", ".*", ".*");
        ConnectionFactory factory = broker.connectionFactory();
        factory.setVirtualHost(unique);
        return factory;
    }

    static List<String> succeeds(ProcessBuilder command) throws IOException {
        Command.Result result = Command.attempt(command);
        assertThat(result.exitCode()).as("%s", result).isZero();
        return result.out().lines().toList();
    }

    static String fails(int exitCode, ProcessBuilder command) throws IOException {
        Command.Result result = Command.attempt(command);
        assertThat(result.exitCode()).as("%s", result).isEqualTo(exitCode);
        return result.err();
    }
}
