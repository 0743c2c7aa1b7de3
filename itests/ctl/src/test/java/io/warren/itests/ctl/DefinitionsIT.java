package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class DefinitionsIT extends CtlTest {
    @Test
    void anExportIsPrivateAndImportsAgain() throws Exception {
        ctl("add_vhost", unique);
        succeeds(withInput("{\"queues\":[{\"name\":\"kept\",\"durable\":true}]}", "import_definitions", "-p", unique));
        ctl("set_global_parameter", unique, "{\"a\":[1]}");
        Path file = Files.writeString(folder.resolve("all.json"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));

        succeeds(broker.ctlCommand("export_definitions", "all.json").directory(folder.toFile()));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(ctl("export_definitions", "-p", unique, "-"))
                .startsWith("{")
                .anyMatch(line -> line.contains("\"kept\""));

        ctl("delete_vhost", unique);
        ctl("clear_global_parameter", unique);
        succeeds(broker.ctlCommand("import_definitions", "all.json").directory(folder.toFile()));
        assertThat(ctl("-s", "list_queues", "-p", unique)).containsExactly("kept\t0");
        assertThat(ctl("-s", "list_global_parameters")).contains(unique + "\t{\"a\":[1]}");
    }

    @Test
    void everyMistakeIsListedWithItsPlaceAndNothingChanges() throws Exception {
        Path file = Files.writeString(folder.resolve("bad.json"), """
                {"vhosts": [{"name": "%s"}],
                 "queues": [{"name": "a", "vhost": "nowhere"},
                            {"name": "b", "vhost": "elsewhere"}]}
                """.formatted(unique));

        assertThat(fails(65, "import_definitions", file.toString())).contains("\n" + file + ":2:", "\n" + file + ":3:");
        assertThat(ctl("-s", "list_vhosts")).doesNotContain(unique);
    }

    @Test
    void aFileThatCannotBeReachedIsNamed() throws Exception {
        String missing = folder.resolve("no/such.json").toString();

        assertThat(fails(65, "import_definitions", missing)).contains(missing, "no such file");
        assertThat(fails(74, "export_definitions", missing)).contains(missing, "no such file");
    }
}
