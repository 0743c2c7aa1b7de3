package io.warren.itests.security;

import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A fresh key and its certificate. Names are written with the most general part first, as they are encoded. */
record Holder(KeyPair keys, X509Certificate certificate, Holder issuer) {
    private static final AtomicLong SERIAL = new AtomicLong();

    static Holder root(String name) throws Exception {
        return create(null, "EC", name, true);
    }

    Holder intermediate(String name) throws Exception {
        return create(this, "EC", name, true);
    }

    Holder client(String name, GeneralName... alternatives) throws Exception {
        return create(this, "EC", name, false, alternatives);
    }

    Holder server(String algorithm) throws Exception {
        return create(this, algorithm, "CN=localhost", false, new GeneralName(GeneralName.iPAddress, "127.0.0.1"));
    }

    String certificatePem() throws IOException {
        return pem(certificate);
    }

    /** In PKCS#8. */
    String keyPem() throws IOException {
        return pem(new JcaPKCS8Generator(keys.getPrivate(), null));
    }

    static String pem(Object block) throws IOException {
        StringWriter text = new StringWriter();
        try (JcaPEMWriter writer = new JcaPEMWriter(text)) {
            writer.writeObject(block);
        }
        return text.toString();
    }

    /** A client that trusts this authority alone, and shows the certificate of {@code client} unless that is null. */
    SSLContext trustedBy(Holder client) throws Exception {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        store.setCertificateEntry("authority", certificate);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        if (client != null) {
            List<X509Certificate> chain = new ArrayList<>();
            for (Holder link = client; link.issuer != null; link = link.issuer) {
                chain.add(link.certificate);
            }
            store.setKeyEntry("client", client.keys.getPrivate(), new char[0], chain.toArray(X509Certificate[]::new));
        }
        KeyManagerFactory identity = KeyManagerFactory.getInstance("SunX509");
        identity.init(store, new char[0]);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(identity.getKeyManagers(), trust.getTrustManagers(), null);
        return context;
    }

    private static Holder create(
            Holder issuer, String algorithm, String name, boolean authority, GeneralName... alternatives)
            throws Exception {
        KeyPair keys = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
        X500Name subject = new X500Name(name);
        Instant now = Instant.now();
        var builder = new JcaX509v3CertificateBuilder(
                issuer == null
                        ? subject
                        : X500Name.getInstance(
                                issuer.certificate.getSubjectX500Principal().getEncoded()),
                BigInteger.valueOf(SERIAL.incrementAndGet()),
                Date.from(now.minus(Duration.ofDays(1))),
                Date.from(now.plus(Duration.ofDays(1))),
                subject,
                keys.getPublic());
        builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(authority));
        if (alternatives.length > 0) {
            builder.addExtension(Extension.subjectAlternativeName, false, new GeneralNames(alternatives));
        }
        var signer = new JcaContentSignerBuilder("SHA256withECDSA")
                .build((issuer == null ? keys : issuer.keys).getPrivate());
        return new Holder(keys, new JcaX509CertificateConverter().getCertificate(builder.build(signer)), issuer);
    }
}
