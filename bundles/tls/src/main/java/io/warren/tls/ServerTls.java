package io.warren.tls;

import io.netty.handler.ssl.CipherSuiteConverter;
import io.warren.spi.config.Setting;
import io.warren.spi.config.Settings;
import io.warren.spi.config.TlsSettings;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One server's side of TLS: makes the engine for each connection's {@code SslHandler}, on any thread. */
public final class ServerTls implements Supplier<SSLEngine> {
    private static final Logger LOG = LoggerFactory.getLogger(ServerTls.class);
    private static final List<String> VERSIONS = List.of("TLSv1.3", "TLSv1.2");

    private final SSLContext context = SSLContext.getInstance("TLS");
    private final SSLParameters parameters;
    private final Instant expiry;

    private ServerTls(Settings settings, TlsSettings keys) throws GeneralSecurityException, IOException {
        boolean verify = settings.get(keys.verifyPeer());
        boolean demand = settings.get(keys.failIfNoPeerCert());
        if (demand && !verify) {
            throw new IllegalArgumentException(
                    keys.failIfNoPeerCert() + " = true needs " + keys.verifyPeer() + " = verify_peer");
        }
        List<X509Certificate> authorities =
                verify || settings.find(keys.caCertFile()).isPresent()
                        ? new PemFile(settings, keys.caCertFile()).certificates()
                        : List.of();
        Identity.Served served = Identity.load(settings, keys, authorities);
        expiry = served.expiry();
        context.init(
                served.managers().toArray(KeyManager[]::new),
                verify ? Trust.in(authorities, settings.get(keys.depth())) : new TrustManager[0],
                null);

        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        parameters = engine.getSSLParameters();
        parameters.setProtocols(choose(settings, keys.versions(), VERSIONS));
        parameters.setCipherSuites(choose(settings, keys.ciphers(), List.of(parameters.getCipherSuites())));
        parameters.setUseCipherSuitesOrder(settings.get(keys.honorCipherOrder()));
        if (demand) {
            parameters.setNeedClientAuth(true);
        } else {
            parameters.setWantClientAuth(verify);
        }
    }

    /**
     * Reads the files that one family of keys names.
     *
     * @throws IllegalArgumentException with the key at fault and the reason, written for the operator
     */
    public static ServerTls of(Settings settings, TlsSettings keys) {
        try {
            return new ServerTls(settings, keys);
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalArgumentException(keys + ": Java cannot use these keys and certificates: " + e, e);
        }
    }

    /** When the first certificate of the chain that it serves runs out. */
    public Instant expiry() {
        return expiry;
    }

    @Override
    public SSLEngine get() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(false);
        engine.setSSLParameters(parameters);
        return engine;
    }

    /** Lists written for RabbitMQ often go on to what is obsolete, so that is left out rather than refused. */
    private static String[] choose(Settings settings, Setting<String> family, List<String> available) {
        List<String> wanted = settings.list(family);
        if (wanted.isEmpty()) {
            return available.toArray(String[]::new);
        }
        Map<String, String> bySpelling = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : available) {
            bySpelling.put(name, name);
            bySpelling.put(Objects.requireNonNullElse(CipherSuiteConverter.toOpenSsl(name, false), name), name);
        }
        List<String> lacking =
                wanted.stream().filter(name -> !bySpelling.containsKey(name)).toList();
        if (lacking.size() == wanted.size()) {
            throw new IllegalArgumentException(family + ": Warren offers none of " + wanted + "; it has " + available);
        }
        if (!lacking.isEmpty()) {
            LOG.warn("{}: left out, as unknown or obsolete: {}", family, lacking);
        }
        return wanted.stream()
                .map(bySpelling::get)
                .filter(Objects::nonNull)
                .distinct()
                .toArray(String[]::new);
    }
}
