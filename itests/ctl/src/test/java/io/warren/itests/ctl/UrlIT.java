package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class UrlIT extends CtlTest {
    @Test
    void anAdministratorUsesInputAndFilesWithoutTheDataFolder() throws Exception {
        Path file = folder.resolve("all.json");
        ProcessBuilder add = as("guest:guest", "add_user", unique)
                .redirectInput(Files.writeString(folder.resolve("password"), "p@ss/word")
                        .toFile());
        succeeds(add);
        succeeds(as("guest:guest", "set_user_tags", unique, "administrator"));

        succeeds(as(unique + ":p%40ss%2Fword", "export_definitions", file.toString()));
        ctl("delete_user", unique);
        succeeds(as("guest:guest", "import_definitions", file.toString()));

        assertThat(ctl("-s", "list_users")).contains(unique + "\t[administrator]");
    }

    @Test
    void aUserIsHeldToItsTagsAndPermissions() throws Exception {
        String login = unique + ":secret";
        try (Connection others = ownHost().newConnection()) {
            others.createChannel().queueDeclare("hidden", false, false, false, null);
            ctl("add_user", unique, "secret");
            assertThat(fails(77, as(login, "ping"))).contains("refused the login");
            ctl("set_user_tags", unique, "management");
            ctl("set_permissions", unique, "", "", "");

            assertThat(succeeds(as(login, "-s", "list_vhosts"))).containsExactly("/");
            assertThat(succeeds(as(login, "-s", "list_connections"))).isEmpty();
            assertThat(succeeds(as(login, "autocomplete", "--", "purge_queue", "-p", unique, "")))
                    .isEmpty();
            assertThat(Command.attempt(as(login, "list_queues", "-p", unique)).out())
                    .doesNotContain("hidden");
            for (String line : List.of(
                    "list_users",
                    "status",
                    "environment",
                    "stop_app",
                    "export_definitions -",
                    "authenticate_user guest guest",
                    "set_policy p . {\"max-length\":1}")) {
                fails(77, as(login, line.split(" ")));
            }
            Command.attempt(as(login, "close_all_connections", "--global", "bye"));
            assertThat(others.createChannel().isOpen()).isTrue();
        }
    }

    @Test
    void aBadUrlIsExplainedWithoutItsPassword() throws Exception {
        assertThat(fails(77, as("guest:hunter2", "ping"))).doesNotContain("hunter2");
        assertThat(fails(64, "--url", "ftp://guest:hunter2@127.0.0.1", "ping")).doesNotContain("hunter2");
        assertThat(broker.management().send("POST", "/api/ctl", "{}").status()).isEqualTo(400);
    }

    private ProcessBuilder as(String login, String... arguments) throws IOException {
        ProcessBuilder command = broker.ctlCommand(arguments);
        command.command()
                .addAll(
                        1,
                        List.of(
                                "--url",
                                "http://" + login + "@" + broker.managementUri().getAuthority()));
        command.environment().put("WARREN_DATA_DIR", folder.toString());
        return command;
    }
}
