package io.warren.spi.config;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorSettingsTest {
    @Test
    void backendsAreAskedInTheOrderOfTheirNumbers() {
        assertThat(AccessSettings.authBackends(with())).containsExactly("internal");
        assertThat(AccessSettings.authBackends(
                        with("auth_backends.10=rabbit_auth_backend_internal", "auth_backends.2=jaas")))
                .containsExactly("jaas", "internal");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> AccessSettings.authBackends(with("auth_backends.1.authn=jaas")));
    }

    @Test
    void namingATagReplacesTheDefault() {
        assertThat(AccessSettings.defaultUserTags(with())).containsExactly("administrator");
        assertThat(AccessSettings.defaultUserTags(with("default_user_tags.a=true", "default_user_tags.b=false")))
                .containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"load_definitions", "management.load_definitions", "definitions.local.path"})
    void threeKeysNameTheDefinitions(String key) {
        assertThat(AccessSettings.definitionsFile(with(key + "=/d.json"))).contains(Path.of("/d.json"));
    }

    @Test
    void configuringOnlyTlsTurnsThePlainPortOff() {
        ListenAddress plain = new ListenAddress(new InetSocketAddress(15672), null);
        ListenAddress secure = new ListenAddress(new InetSocketAddress(15671), TlsSettings.MANAGEMENT);

        assertThat(ManagementSettings.listeners(with())).containsExactly(plain);
        assertThat(ManagementSettings.listeners(with("management.ssl.certfile=c")))
                .containsExactly(secure);
        assertThat(ManagementSettings.listeners(with("management.ssl.port=15671", "management.tcp.port=15672")))
                .containsExactly(plain, secure);
        assertThat(MetricsSettings.listeners(with("prometheus.ssl.ip=::1")))
                .containsExactly(new ListenAddress(new InetSocketAddress("::1", 15691), TlsSettings.METRICS));
    }

    @Test
    void theOlderListenerIsPlainOrSecure() {
        InetSocketAddress address = new InetSocketAddress(80);

        assertThat(ManagementSettings.listeners(with("management.listener.port=80", "management.listener.ssl=false")))
                .containsExactly(new ListenAddress(address, null));
        assertThat(ManagementSettings.listeners(with("management.listener.port=80", "management.listener.ssl=true")))
                .containsExactly(new ListenAddress(address, TlsSettings.MANAGEMENT_LISTENER));
    }

    @Test
    void httpServersCanBeTurnedOff() {
        assertThat(ManagementSettings.listeners(with("management.enabled=false", "management.tcp.port=1")))
                .isEmpty();
        assertThat(MetricsSettings.listeners(with("prometheus.enabled=false"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"/a/b/, /a/b", "a, /a", "/, ''"})
    void pathsAreSpelledOneWay(String given, String path) {
        assertThat(ManagementSettings.PATH_PREFIX.parse(given)).isEqualTo(path);
    }

    @Test
    void masksSecretsAndHidesTheContainer() {
        Settings settings = with(
                "default_pass=x",
                "ssl_options.password=x",
                "ssl_options.keyfile=k.pem",
                "audit.api_key=x",
                "audit.uri=amqp://me:x@y@host/v",
                "component.id=3",
                "service.pid=io.warren");

        assertThat(settings.masked())
                .containsExactly(
                        entry("audit.api_key", "********"),
                        entry("audit.uri", "amqp://me:********@host/v"),
                        entry("default_pass", "********"),
                        entry("ssl_options.keyfile", "k.pem"),
                        entry("ssl_options.password", "********"));
    }

    private static Settings with(String... lines) {
        return Settings.of(
                Stream.of(lines).map(line -> line.split("=", 2)).collect(toMap(pair -> pair[0], pair -> pair[1])));
    }
}
