package io.warren.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509KeyManager;
import javax.net.ssl.X509TrustManager;
import org.bouncycastle.asn1.ASN1GeneralizedTime;
import org.bouncycastle.asn1.ASN1UTCTime;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.SubjectPublicKeyInfoFactory;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * What the holders of a cluster's secret know each other by. Every node derives the same Ed25519 key and self-signed certificate,
 * and trusts only that, so names play no part. Thread-safe.
 */
public final class ClusterKeys {
    /** The subject of the certificate. */
    public static final String SUBJECT = "CN=warren";

    public static final String PROTOCOL = "TLSv1.3";

    private static final String SALT = "Warren cluster secret, version 1";
    private static final int ITERATIONS = 210_000;
    private static final int KEY_BITS = 256;
    private static final String HMAC = "HmacSHA256";
    private static final String SIGNATURE = "Ed25519";

    /** Stretching is slow on purpose, and several bundles ask. */
    private static final Map<String, ClusterKeys> DERIVED = new ConcurrentHashMap<>();

    private final SecretKeySpec stretched;
    private final X509KeyManager keyManager;
    private final X509TrustManager trustManager;
    private final SSLContext context;

    private ClusterKeys(byte[] stretched) {
        this.stretched = new SecretKeySpec(stretched, HMAC);
        try {
            char[] noPassword = {};
            KeyStore store = keyStore(derive("tls"), noPassword);
            KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
            own.init(store, noPassword);
            keyManager = (X509KeyManager) own.getKeyManagers()[0];
            TrustManagerFactory trusted = TrustManagerFactory.getInstance("PKIX");
            trusted.init(store);
            trustManager = (X509TrustManager) trusted.getTrustManagers()[0];
            context = SSLContext.getInstance(PROTOCOL);
            context.init(own.getKeyManagers(), trusted.getTrustManagers(), null);
        } catch (GeneralSecurityException | IOException | OperatorCreationException e) {
            throw new IllegalStateException("Java cannot derive keys from the cluster secret: " + e, e);
        }
    }

    /** The first call for a secret takes a good part of a second. */
    public static ClusterKeys of(String secret) {
        return DERIVED.computeIfAbsent(secret, unknown -> new ClusterKeys(stretch(unknown)));
    }

    /** Keys of their own for one scope, which trust neither these nor another scope's. */
    public ClusterKeys within(String scope) {
        return new ClusterKeys(derive("scope " + scope));
    }

    /** 32 secret bytes for one purpose, which give away neither the secret nor the bytes for another purpose. */
    public byte[] derive(String purpose) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            mac.init(stretched);
            return mac.doFinal(purpose.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every Java has " + HMAC, e);
        }
    }

    /** A server that uses this must itself demand its clients' certificates. */
    public SSLContext sslContext() {
        return context;
    }

    /** One end of a connection, whose handshake fails unless the other end has the secret. */
    public SSLEngine engine(boolean client) {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(client);
        engine.setNeedClientAuth(true);
        engine.setEnabledProtocols(new String[] {PROTOCOL});
        return engine;
    }

    public X509KeyManager keyManager() {
        return keyManager;
    }

    public X509TrustManager trustManager() {
        return trustManager;
    }

    private static byte[] stretch(String secret) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2With" + HMAC)
                    .generateSecret(new PBEKeySpec(secret.toCharArray(), SALT.getBytes(UTF_8), ITERATIONS, KEY_BITS))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Java cannot stretch the cluster secret: " + e, e);
        }
    }

    private static KeyStore keyStore(byte[] seed, char[] password)
            throws GeneralSecurityException, IOException, OperatorCreationException {
        PrivateKey key = KeyFactory.getInstance(SIGNATURE)
                .generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, seed));
        Certificate certificate = selfSigned(seed, key);
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setKeyEntry("key", key, password, new Certificate[] {certificate});
        store.setCertificateEntry("trusted", certificate);
        return store;
    }

    private static Certificate selfSigned(byte[] seed, PrivateKey key)
            throws GeneralSecurityException, IOException, OperatorCreationException {
        X500Name name = new X500Name(SUBJECT);
        byte[] encoded = new X509v3CertificateBuilder(
                        name,
                        BigInteger.ONE,
                        new Time(new ASN1UTCTime("700101000000Z")),
                        new Time(new ASN1GeneralizedTime("99991231235959Z")),
                        name,
                        SubjectPublicKeyInfoFactory.createSubjectPublicKeyInfo(
                                new Ed25519PrivateKeyParameters(seed).generatePublicKey()))
                .build(new JcaContentSignerBuilder(SIGNATURE).build(key))
                .getEncoded();
        return CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(encoded));
    }
}
