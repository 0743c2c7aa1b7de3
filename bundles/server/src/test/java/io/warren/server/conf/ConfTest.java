package io.warren.server.conf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.config.PartitionSettings;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfTest {
    private static final String NODE = "a@one";
    private static final Map<String, String> ENVIRONMENT = Map.of("SECRET", "a$1\\$(b)", "default_user", "shadowed");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    default_pass=plain                   | plain
                    default_pass   =   two words         | two words
                    default_pass = a=b                   | a=b
                    default_pass = plain # a comment     | plain
                    default_pass = ' a#b ' # it's quoted | ` a#b `
                    default_pass = "double"              | "double"
                    default_pass = it's                  | it's
                    default_pass = pässword              | pässword
                    default_pass = <$(SECRET)>           | <a$1\\$(b)>
                    """)
    void readsValuesAsRabbitMqDoes(String line, String value) throws IOException {
        Conf conf = read(line);

        assertThat(conf.values()).isEqualTo(Map.of("default_pass", value));
        assertThat(conf.mistakes()).isEmpty();
        assertThat(conf.notices()).isEmpty();
    }

    @Test
    void readsWhatWindowsSaves() throws IOException {
        Conf conf = read("\uFEFFheartbeat = 5\r\n\r\n\t# a comment\r\nchannel_max\t=\u00a09\u00a0");

        assertThat(conf.values()).isEqualTo(Map.of("heartbeat", "5", "channel_max", "9"));
        assertThat(conf.mistakes()).isEmpty();
    }

    @Test
    void theLastValueWinsAndFragmentsLoadAlphabetically() throws IOException {
        Path fragments = Files.createDirectory(folder.resolve("conf.d"));
        Files.writeString(fragments.resolve("20-b.conf"), "heartbeat = 20");
        Files.writeString(fragments.resolve("10-a.conf"), "heartbeat = 10\nframe_max = 8192");
        Files.writeString(fragments.resolve("30-c.conf.bak"), "heartbeat = 30");

        assertThat(read("heartbeat = 1\nchannel_max = bad\nchannel_max = 2").values())
                .isEqualTo(Map.of("heartbeat", "20", "frame_max", "8192", "channel_max", "2"));
    }

    @Test
    void aReferenceTakesAKeyBeforeTheEnvironment() throws IOException {
        assertThat(read("cluster_name = $(default_user)-$(default_user)\ndefault_user = ops")
                        .values())
                .containsEntry("cluster_name", "ops-ops");
    }

    @Test
    void aDotInANameMayBeEscaped() throws IOException {
        assertThat(read("loopback_users.first\\.last = true").values()).containsKey("loopback_users.first.last");
    }

    @Test
    void listsEveryMistakeWithItsLine() throws IOException {
        Conf conf = read("""
                heartbeat = soon
                default_pass hunter2
                default_user = 'hunter2
                cluster_name = $(NOWHERE)
                default_vhost = $(default_vhost)
                log.file.level =
                """);

        assertThat(conf.mistakes())
                .map(mistake -> mistake.replace(file().toString(), ""))
                .satisfiesExactly(
                        m -> assertThat(m)
                                .startsWith(":1: heartbeat: expected a whole number")
                                .contains("soon"),
                        m -> assertThat(m).startsWith(":2: expected \"key = value\""),
                        m -> assertThat(m).startsWith(":3: default_user: a value that starts with '"),
                        m -> assertThat(m).startsWith(":4: cluster_name: $(NOWHERE) is neither"),
                        m -> assertThat(m).startsWith(":5: default_vhost: references go in a circle"),
                        m -> assertThat(m).startsWith(":6: log.file.level: expected debug or info"))
                .noneMatch(mistake -> mistake.contains("hunter2"));
    }

    @ParameterizedTest
    @CsvSource({
        "hearbeat, heartbeat",
        "HEARTBEAT, heartbeat",
        "frame-max, frame_max",
        "default_password, default_pass",
        "listener.tcp.default, listeners.tcp.default",
        "listeners.tpc.local, listeners.tcp.local",
        "listeners.tls.default, listeners.tcp.default or listeners.ssl.default",
        "loopback_user.guest, loopback_users.guest",
        "disk_free_limit.absolut, disk_free_limit.absolute",
        "vm_memory_high_watermark, vm_memory_high_watermark.absolute or vm_memory_high_watermark.relative",
        "cluster_formation.classic_config.node.1, cluster_formation.classic_config.nodes.1",
        "log.consloe, log.console",
        "ssl_options.verfy, ssl_options.verify",
        "management.tcp.prot, management.tcp.port",
        "load_definition, load_definitions"
    })
    void aNearMissIsAMistake(String typed, String meant) throws IOException {
        assertThat(read(typed + " = 1").mistakes())
                .containsExactly(file() + ":1: " + typed + ": unknown key; did you mean " + meant + "?");
    }

    @ParameterizedTest
    @CsvSource({
        "hipe_compile, Erlang",
        "distribution.listener.port_range.max, Erlang",
        "management.tcp.compress, not in effect",
        "ssl_options.honor_ecc_order, not in effect",
        "cluster_formation.k8s.host, not in effect",
        "log.file.rotation.size, not in effect"
    })
    void aKeyWithoutEffectIsReportedAndDropped(String key, String reason) throws IOException {
        Conf conf = read(key + " = $(UNSET)");

        assertThat(conf.notices()).singleElement().asString().contains(":1: " + key, reason);
        assertThat(conf.mistakes()).isEmpty();
        assertThat(conf.values()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "auth_backends.1.authz = internal",
                "proxy_protocol = true",
                "ssl_options.crl_check = peer",
                "management.disable_basic_auth = true",
                "definitions.https.url = https://localhost/d.json"
            })
    void aMissingSecurityFeatureIsAMistake(String line) throws IOException {
        assertThat(read(line).mistakes()).singleElement().asString().contains("less secure");
    }

    @Test
    void securityKeysMayAskForWhatWarrenDoesAnyway() throws IOException {
        Conf conf = read("ssl_options = none\nproxy_protocol = false\nssl_options.crl_check = false");

        assertThat(conf).isEqualTo(new Conf(Map.of(), List.of(), List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    auth_backends.1 = rabbit_auth_backend_ldap | Warren has no ldap backend
                    auth_mechanisms.1 = RABBIT-CR-DEMO         | expected PLAIN or AMQPLAIN or EXTERNAL
                    default_permissions.write = (mine          | not a regular expression
                    definitions.import_backend = https         | expected local_filesystem
                    management.ssl.verify = true               | expected verify_peer or verify_none
                    ssl_options.versions.1 = sslv3             | expected TLSv1.3
                    """)
    void aBadSecurityValueIsAMistake(String line, String reason) throws IOException {
        assertThat(read(line).mistakes()).singleElement().asString().contains(reason);
    }

    @Test
    void theEnvironmentAloneNamesTheDataFolder() throws IOException {
        assertThat(read("data_dir = /elsewhere").mistakes())
                .singleElement()
                .asString()
                .contains("WARREN_DATA_DIR");
    }

    @Test
    void aPluginsKeyIsReportedAndDelivered() throws IOException {
        Conf conf = read("audit.max_entries_per_file = 5");

        assertThat(conf.values()).containsEntry("audit.max_entries_per_file", "5");
        assertThat(conf.notices()).singleElement().asString().contains("audit.max_entries_per_file: unknown key");
    }

    @Test
    void warnsWhenACommentCutsAValueShort() throws IOException {
        Conf conf = read("default_pass = abc#def");

        assertThat(conf.values()).containsEntry("default_pass", "abc");
        assertThat(conf.notices()).singleElement().asString().contains("single quotes");
    }

    @Test
    void otherEncodingsAreMistakesUnlessOnlyACommentShowsIt() throws IOException {
        assertThat(read("heartbeat = 1".getBytes(UTF_16)).mistakes())
                .singleElement()
                .asString()
                .contains("UTF-8");
        assertThat(read("default_pass = ä".getBytes(ISO_8859_1)).mistakes())
                .singleElement()
                .asString()
                .contains("UTF-8");
        assertThat(read("heartbeat = 1 # ä".getBytes(ISO_8859_1)).mistakes()).isEmpty();
    }

    @Test
    void aMissingFileIsAMistake() {
        assertThat(Conf.read(file(), ENVIRONMENT, NODE).mistakes()).containsExactly(file() + ": no such file");
    }

    @Test
    void aRabbitMqClustersFileNeedsOnlyTheSecret() throws IOException {
        Conf withoutSecret = read("""
                cluster_formation.peer_discovery_backend = rabbit_peer_discovery_classic_config
                cluster_formation.classic_config.nodes.1 = a@one
                cluster_formation.classic_config.nodes.2 = a@two
                queue_master_locator = min-masters
                """);
        Conf conf = Conf.read(file(), Map.of("WARREN_CLUSTER_SECRET", "taken $(as) it's #given"), NODE);

        assertThat(withoutSecret.mistakes()).singleElement().asString().contains(":2: ", "WARREN_CLUSTER_SECRET");
        assertThat(conf.mistakes()).isEmpty();
        assertThat(conf.notices()).isEmpty();
        assertThat(conf.values())
                .containsEntry("cluster.secret", "taken $(as) it's #given")
                .containsEntry("queue_leader_locator", "balanced");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    b@one | c@two       | :2: | the list lacks this node, a@one
                    a@one | a@one:25682 | :3: | a@one is listed twice
                    a@one | b@one       | :3: | a@one has the same host and port
                    a     | b@two       | :2: | expected name@host
                    """)
    void aListThatCannotFormAClusterIsAMistake(String first, String second, String line, String reason)
            throws IOException {
        Conf conf = read("""
                cluster.secret = long enough to be safe
                cluster_formation.classic_config.nodes.1 = %s
                cluster_formation.classic_config.nodes.2 = %s
                """.formatted(first, second));

        assertThat(conf.mistakes()).singleElement().asString().contains(line, reason);
    }

    @Test
    void aShortSecretIsAMistakeThatDoesNotShowIt() {
        assertThat(Conf.read(null, Map.of("WARREN_CLUSTER_SECRET", "hunter2"), NODE)
                        .mistakes())
                .singleElement()
                .asString()
                .startsWith("WARREN_CLUSTER_SECRET: a secret of fewer than 12 characters")
                .doesNotContain("hunter2");
    }

    @Test
    void anotherDiscoveryBackendIsAMistake() throws IOException {
        assertThat(read("cluster_formation.peer_discovery_backend = k8s").mistakes())
                .singleElement()
                .asString()
                .contains("only classic_config");
    }

    @Test
    void theLeaderLocatorWinsOverItsOlderName() throws IOException {
        assertThat(read("queue_leader_locator = balanced\nqueue_master_locator = random")
                        .values())
                .isEqualTo(Map.of("queue_leader_locator", "balanced"));
    }

    @Test
    void aStrategyGetsItsOwnSettingsInEitherSpellingAndTheTimers() throws IOException {
        Conf conf = read("""
                cluster_partition_handling = pause-if-all-down
                cluster_partition_handling.pause_if_all_down.nodes.1 = a@one
                cluster_partition_handling.pause_if_all_down.nodes.2 = b@two
                cluster_partition_handling.pause-if-all-down.recover = autoheal
                cluster_partition_handling.my-own.anything = 3
                cluster_partition_handling.stable_after = 2s
                cluster_partition_handling.exit_when_downed = true
                cluster.roles = storage, edge
                """);

        assertThat(conf.mistakes()).isEmpty();
        assertThat(conf.notices()).isEmpty();
        assertThat(PartitionSettings.given(Settings.of(conf.values()), "pause-if-all-down"))
                .isEqualTo(Map.of("nodes", "a@one,b@two", "recover", "autoheal", "stable_after", "2s"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    cluster_partition_handling = pause_minorty                      | did you mean pause_minority
                    cluster_partition_handling.stable_aftr = 2s                     | stable_after
                    cluster_partition_handling.stable_after = soon                  | a time such as
                    cluster_partition_handling.static-quorum.quorum_size = many     | a whole number
                    cluster_partition_handling.static-quorum.quorum_sise = 2        | quorum_size
                    cluster_partition_handling.keep-oldst.role = storage            | did you mean keep-oldest
                    """)
    void aMistakeAboutPartitionsIsFound(String line, String reason) throws IOException {
        assertThat(read(line).mistakes()).singleElement().asString().contains(reason);
    }

    private Conf read(String text) throws IOException {
        return Conf.read(Files.writeString(file(), text), ENVIRONMENT, NODE);
    }

    private Conf read(byte[] bytes) throws IOException {
        return Conf.read(Files.write(file(), bytes), ENVIRONMENT, NODE);
    }

    private Path file() {
        return folder.resolve("warren.conf");
    }
}
