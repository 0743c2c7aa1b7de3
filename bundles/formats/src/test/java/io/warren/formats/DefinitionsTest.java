package io.warren.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import io.warren.api.admin.DefinitionsAdmin;
import io.warren.api.admin.InvalidDefinitionsException;
import io.warren.api.admin.Remark;
import io.warren.api.definition.Binding;
import io.warren.api.definition.Definitions;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.GlobalParameter;
import io.warren.api.definition.InHost;
import io.warren.api.definition.Parameter;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.Permission;
import io.warren.api.definition.Policy;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.definition.TopicPermission;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.message.FieldTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionsTest {
    private static final String HASH = "kI3GCqW5JLMJa4iX1lo7X4D6XbYqlLgxIs30+P6tENUV2POR";

    private static final String WHOLE = """
            {"users": [{"name": "ann", "password_hash": "%s", "tags": "monitoring", "limits": {"max-channels": 5}}],
             "vhosts": [{"name": "v", "limits": [], "default_queue_type": "undefined",
                         "metadata": {"description": "d", "tags": ["t"], "default_queue_type": "quorum"}}],
             "permissions": [{"user": "ann", "vhost": "v", "configure": "", "write": "w", "read": "r"}],
             "topic_permissions": [{"user": "ann", "vhost": "v", "exchange": "x", "write": "w", "read": "r"}],
             "global_parameters": [{"name": "cluster_name", "value": "c"}],
             "parameters": [
               {"vhost": "v", "component": "shovel", "name": "s", "value": {"src-queue": "q"}},
               {"vhost": "v", "component": "vhost-limits", "name": "limits", "value": {"max-queues": 50}},
               {"vhost": "v", "component": "operator_policy", "name": "cap",
                "value": {"pattern": ".*", "apply-to": "queues", "priority": 2, "definition": [["max-length", 10]]}}],
             "policies": [{"vhost": "v", "name": "p", "pattern": "^(?!amq)", "definition": {"message-ttl": 1}}],
             "exchanges": [{"vhost": "v", "name": "x", "type": "topic", "internal": true, "arguments": []}],
             "queues": [{"vhost": "v", "name": "q", "durable": false, "arguments": {"x-message-ttl": 134217728000}}],
             "bindings": [{"vhost": "v", "source": "x", "destination": "q", "destination_type": "queue"}]}
            """.formatted(HASH);

    /** Keeps what it is given, and objects to every queue named {@code bad}. */
    private static final class Recorder implements DefinitionsAdmin {
        private Definitions imported;

        @Override
        public Definitions export(String virtualHost) {
            return imported;
        }

        @Override
        public List<Remark> check(Definitions definitions) {
            return definitions.queues().stream()
                    .filter(queue -> queue.definition().name().equals("bad"))
                    .map(queue -> new Remark(queue, "it is bad"))
                    .toList();
        }

        @Override
        public List<Remark> importAll(Definitions definitions) {
            if (!check(definitions).isEmpty()) {
                throw new InvalidDefinitionsException(check(definitions));
            }
            imported = definitions;
            return List.of();
        }
    }

    private final Recorder admin = new Recorder();

    private List<String> apply(String json, String virtualHost) {
        return DefinitionsImport.apply(
                List.of(new DefinitionsFile("d.json", json.getBytes(UTF_8))), virtualHost, admin);
    }

    private Definitions read(String json, String virtualHost) {
        assertThat(apply(json, virtualHost)).isEmpty();
        return admin.imported;
    }

    @Test
    void theBindingsOfAnExportByRabbitmqctlMayLackAnEnd() {
        String binding = """
                "bindings": [{"vhost": "/", "source": "x", "destination": "q", "destination_type": "queue"}]}
                """;

        assertThat(read("{\"rabbitmq_version\": \"3.13.7\", " + binding, null).optionalBindings())
                .hasSize(1);
        assertThat(read("{" + binding, null).optionalBindings()).isEmpty();
    }

    @Test
    void readsEverySection() {
        Definitions read = read(WHOLE, null);

        assertThat(read.users())
                .containsExactly(new User(
                        "ann",
                        new PasswordHash(PasswordHash.Algorithm.SHA256, HASH),
                        List.of("monitoring"),
                        Map.of("max-channels", 5L)));
        assertThat(read.virtualHosts())
                .containsExactly(new VirtualHostDefinition("v", "d", List.of("t"), "quorum", false, Map.of()));
        assertThat(read.permissions()).containsExactly(new Permission("v", "ann", "", "w", "r"));
        assertThat(read.topicPermissions()).containsExactly(new TopicPermission("v", "ann", "x", "w", "r"));
        assertThat(read.globalParameters()).containsExactly(new GlobalParameter("cluster_name", "c"));
        assertThat(read.parameters())
                .containsExactly(new Parameter("v", "shovel", "s", FieldTable.of(Map.of("src-queue", "q"))));
        assertThat(read.virtualHostLimits()).containsExactly(new InHost<>("v", Map.of("max-queues", 50L)));
        assertThat(read.policies())
                .containsExactly(
                        new Policy(
                                Policy.Kind.OPERATOR,
                                "v",
                                "cap",
                                ".*",
                                "queues",
                                2,
                                FieldTable.of(Map.of("max-length", 10L))),
                        new Policy(
                                Policy.Kind.ORDINARY,
                                "v",
                                "p",
                                "^(?!amq)",
                                "all",
                                0,
                                FieldTable.of(Map.of("message-ttl", 1L))));
        assertThat(read.exchanges())
                .containsExactly(
                        new InHost<>("v", new ExchangeDefinition("x", "topic", true, false, true, FieldTable.EMPTY)));
        assertThat(read.queues())
                .containsExactly(new InHost<>(
                        "v",
                        new QueueDefinition(
                                "q", false, false, false, FieldTable.of(Map.of("x-message-ttl", 134_217_728_000L)))));
        assertThat(read.bindings())
                .containsExactly(new InHost<>("v", new Binding("x", Binding.Target.QUEUE, "q", "", FieldTable.EMPTY)));
    }

    @Test
    void anExportReadsBackTheSame() {
        Definitions first = read(WHOLE, null);
        assertThat(read(Json.text(DefinitionsExport.of(first, true, "1")), null))
                .isEqualTo(first);
    }

    @Test
    void anExportOfOneVirtualHostGoesIntoAnyThatIsNamed() {
        String export = Json.text(DefinitionsExport.of(read(WHOLE, null), false, "1"));
        assertThat(export).doesNotContain("\"vhost\"", "ann");

        Definitions moved = read(export, "other");
        assertThat(moved.queues()).extracting(InHost::virtualHost).containsExactly("other");
        assertThat(moved.policies()).extracting(Policy::virtualHost).containsExactly("other", "other");
        assertThat(moved.virtualHostLimits()).extracting(InHost::virtualHost).containsExactly("other");
        assertThatThrownBy(() -> apply(export, null)).hasMessageContainingAll("a mistake", "name the virtual host");
    }

    @Test
    void saysWhatItPassesOver() {
        assertThat(apply("{\"users\": [{}],\n\"queue\": [{}]}", "v"))
                .containsExactly(
                        "d.json:1:11: 'users' was passed over in an import into one virtual host",
                        "d.json:2:10: 'queue' is not a section of a definitions file, and was passed over");
    }

    @ParameterizedTest
    @CsvSource({"3.5.7, MD5", "3.0.0, MD5", "3.13.7, SHA256", "3.50.0, SHA256", "0.0.0, SHA256", "3.8.0+rc.1.5, SHA256"
    })
    void oldReleasesHashedWithMd5(String version, PasswordHash.Algorithm expected) {
        String json = """
                {"rabbit_version": "%s", "users": [
                  {"name": "a", "password_hash": "AAAA"},
                  {"name": "b", "password_hash": "AAAA", "hashing_algorithm": "rabbit_password_hashing_sha512"}]}
                """.formatted(version);
        assertThat(read(json, null).users())
                .extracting(user -> user.password().algorithm())
                .containsExactly(expected, PasswordHash.Algorithm.SHA512);
    }

    @Test
    void listsEveryMistakeInOrderAndChangesNothing() {
        String json = """
                {"queues": [
                  {"vhost": "/", "name": "bad"},
                  {"vhost": "/", "name": "two\\nlines", "durable": "yes", "arguments": 7},
                  {"name": "bad"}, 7],
                 "users": [{"name": "ann", "password": "hunter2", "password_hash": "%s"},
                  {"name": "bob", "password": 12345}],
                 "bindings": [{"vhost": "/", "source": "x", "destination": "q", "destination_type": "q"}],
                 "policies": "none"}
                """.formatted(HASH);
        assertThatThrownBy(() -> apply(json, null))
                .isInstanceOfSatisfying(
                        BrokerException.class,
                        refusal -> assertThat(refusal.detail()).isEqualTo("""
                the definitions have 9 mistakes, so nothing was imported:
                d.json:1:12: 'queues' must hold only objects, and entry 4 is not one
                d.json:2:3: it is bad
                d.json:3:51: queue 'two\\u000alines' in vhost '/': 'durable' must be true or false
                d.json:3:71: queue 'two\\u000alines' in vhost '/': 'arguments' must be an object
                d.json:4:3: queue 'bad': 'vhost' is missing
                d.json:5:40: user 'ann': 'password' cannot be given together with 'password_hash'
                d.json:6:31: user 'bob': 'password' must be text
                d.json:7:85: binding from 'x' to 'q' in vhost '/': 'destination_type' must be queue or exchange
                d.json:8:14: 'policies' must be an array"""));
        assertThat(admin.imported).isNull();
    }

    @Test
    void aFolderIsImportedAsOne(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("b.json"), "{\"vhosts\": [{\"name\": \"b\"}]}");
        Files.writeString(folder.resolve("a.json"), "\uFEFF{\"vhosts\": [{\"name\": \"a\"}]}");
        Files.writeString(folder.resolve("README"), "not JSON");
        DefinitionsImport.apply(DefinitionsFile.readAll(folder), null, admin);
        assertThat(admin.imported.virtualHosts())
                .extracting(VirtualHostDefinition::name)
                .containsExactly("a", "b");

        Files.writeString(folder.resolve("c.json"), "{\n,}");
        assertThatThrownBy(() -> DefinitionsImport.apply(DefinitionsFile.readAll(folder), null, admin))
                .hasMessageContaining("c.json:2:1: invalid JSON");
        assertThatThrownBy(() -> DefinitionsFile.readAll(folder.resolve("none")))
                .hasMessageEndingWith("none does not exist");
    }
}
