package io.warren.tls;

import io.warren.spi.config.Settings;
import io.warren.spi.config.TlsSettings;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a server shows its clients: a key, its certificate, and those that lead from there towards a root. */
final class Identity {
    private static final Logger LOG = LoggerFactory.getLogger(Identity.class);

    /** A key, ready to be served, and when the first of its certificates runs out. */
    record Served(List<KeyManager> managers, Instant expiry) {}

    private Identity() {}

    /** Intermediate certificates may be in the certificate's file, in any order, or among the authorities. */
    static Served load(Settings settings, TlsSettings keys, List<X509Certificate> authorities)
            throws GeneralSecurityException, IOException {
        PemFile certFile = new PemFile(settings, keys.certFile());
        List<X509Certificate> certificates = certFile.certificates();
        PemFile keyFile = settings.find(keys.keyFile()).isPresent() ? new PemFile(settings, keys.keyFile()) : certFile;
        var encoded =
                new PKCS8EncodedKeySpec(keyFile.privateKey(keys.password()).getEncoded());
        for (X509Certificate certificate : certificates) {
            Optional<PrivateKey> key = counterpart(certificate.getPublicKey(), encoded);
            if (key.isPresent()) {
                Instant end = certificate.getNotAfter().toInstant();
                if (end.isBefore(Instant.now())) {
                    LOG.warn("{}: the certificate expired at {}, so clients will refuse it", keys.certFile(), end);
                }
                List<X509Certificate> issuers = Stream.concat(certificates.stream(), authorities.stream())
                        .toList();
                List<X509Certificate> chain = chain(certificate, issuers);
                Instant expiry = chain.stream()
                        .map(link -> link.getNotAfter().toInstant())
                        .min(Instant::compareTo)
                        .orElseThrow();
                return new Served(List.of(managers(key.get(), chain)), expiry);
            }
        }
        throw keyFile.mistake("holds a key that does not match the certificate in " + keys.certFile());
    }

    private static Optional<PrivateKey> counterpart(PublicKey publicKey, PKCS8EncodedKeySpec encoded)
            throws GeneralSecurityException {
        try {
            PrivateKey key = KeyFactory.getInstance(publicKey.getAlgorithm()).generatePrivate(encoded);
            return matches(publicKey, key) ? Optional.of(key) : Optional.empty();
        } catch (InvalidKeySpecException | InvalidKeyException | SignatureException ofAnotherKind) {
            return Optional.empty();
        }
    }

    private static boolean matches(PublicKey publicKey, PrivateKey key) throws GeneralSecurityException {
        if (publicKey instanceof RSAKey certified && key instanceof RSAKey held) {
            return certified.getModulus().equals(held.getModulus());
        }
        String algorithm = key.getAlgorithm();
        Signature signature = Signature.getInstance(algorithm.equals("EC") ? "SHA256withECDSA" : algorithm);
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(publicKey);
        return signature.verify(signed);
    }

    private static List<X509Certificate> chain(X509Certificate own, List<X509Certificate> issuers) {
        List<X509Certificate> chain = new ArrayList<>();
        Optional<X509Certificate> next = Optional.of(own);
        while (next.isPresent()) {
            X509Certificate last = next.get();
            chain.add(last);
            next = issuers.stream()
                    .filter(issuer -> !chain.contains(issuer) && issued(issuer, last))
                    .findFirst();
        }
        return chain;
    }

    private static boolean issued(X509Certificate issuer, X509Certificate certificate) {
        if (!issuer.getSubjectX500Principal().equals(certificate.getIssuerX500Principal())) {
            return false;
        }
        try {
            certificate.verify(issuer.getPublicKey());
            return true;
        } catch (GeneralSecurityException namesake) {
            return false;
        }
    }

    private static KeyManager[] managers(PrivateKey key, List<X509Certificate> chain)
            throws GeneralSecurityException, IOException {
        // The store never leaves memory, and JKS spends no time on deriving a key from the password.
        char[] noPassword = {};
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("server", key, noPassword, chain.toArray(X509Certificate[]::new));
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(store, noPassword);
        return factory.getKeyManagers();
    }
}
