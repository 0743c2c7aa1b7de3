package io.warren.spi.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The keys that describe one server's side of TLS. Each server has them under a prefix of its own. Immutable. */
public final class TlsSettings {
    public static final TlsSettings AMQP = new TlsSettings("ssl_options");
    public static final TlsSettings MANAGEMENT = new TlsSettings("management.ssl");
    public static final TlsSettings MANAGEMENT_LISTENER = new TlsSettings("management.listener.ssl_opts");
    public static final TlsSettings METRICS = new TlsSettings("prometheus.ssl");

    /** Applies to AMQP. */
    public static final Setting<Duration> HANDSHAKE_TIMEOUT =
            Setting.millis("ssl_handshake_timeout").withDefault(Duration.ofSeconds(5));

    private final String prefix;

    private TlsSettings(String prefix) {
        this.prefix = prefix;
    }

    public static List<TlsSettings> all() {
        return List.of(AMQP, MANAGEMENT, MANAGEMENT_LISTENER, METRICS);
    }

    public String prefix() {
        return prefix;
    }

    /** The server's certificate, with any intermediate ones. */
    public Setting<Path> certFile() {
        return Setting.path(prefix + ".certfile");
    }

    /** The private key, unless it is in {@link #certFile}. */
    public Setting<Path> keyFile() {
        return Setting.path(prefix + ".keyfile");
    }

    public Setting<String> password() {
        return Setting.of(prefix + ".password", text -> text);
    }

    /** The authorities whose clients are trusted. */
    public Setting<Path> caCertFile() {
        return Setting.path(prefix + ".cacertfile");
    }

    /** Whether clients are asked for a certificate. */
    public Setting<Boolean> verifyPeer() {
        return Setting.oneOf(prefix + ".verify", "verify_peer", "verify_none")
                .map("verify_peer"::equals)
                .withDefault(false);
    }

    public Setting<Boolean> failIfNoPeerCert() {
        return Setting.flag(prefix + ".fail_if_no_peer_cert").withDefault(false);
    }

    /** The most intermediate certificates between a client's and a trusted one. */
    public Setting<Integer> depth() {
        return Setting.integer(prefix + ".depth", 0, 255).withDefault(10);
    }

    public Setting<Boolean> honorCipherOrder() {
        return Setting.flag(prefix + ".honor_cipher_order").withDefault(false);
    }

    /** A family, for {@link Settings#list}. Values are spelled as Java spells them. */
    public Setting<String> versions() {
        return Setting.oneOf(prefix + ".versions", "TLSv1.3", "TLSv1.2", "TLSv1.1", "TLSv1");
    }

    /** A family, for {@link Settings#list}, of OpenSSL's or IANA's names. */
    public Setting<String> ciphers() {
        return Setting.text(prefix + ".ciphers");
    }

    /** Every setting here that is a single key. */
    public List<Setting<?>> keys() {
        return List.of(
                certFile(),
                keyFile(),
                password(),
                caCertFile(),
                verifyPeer(),
                failIfNoPeerCert(),
                depth(),
                honorCipherOrder(),
                HANDSHAKE_TIMEOUT);
    }

    /** Every setting here that is a family of keys. */
    public List<Setting<?>> families() {
        return List.of(versions(), ciphers());
    }

    @Override
    public String toString() {
        return prefix;
    }
}
