package io.warren.itests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.spi.config.Settings;
import io.warren.spi.config.TlsSettings;
import io.warren.tls.ServerTls;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JcaMiscPEMGenerator;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.openssl.jcajce.JcePEMEncryptorBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and options, each proved by a handshake in memory. */
class ServerTlsTest {
    private static final String PASSWORD = "open sesame";
    private static final BouncyCastleProvider PROVIDER = new BouncyCastleProvider();
    private static Holder root;
    private static Holder rsa;
    private static Holder ec;

    private final Map<String, String> options = new HashMap<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void issue() throws Exception {
        root = Holder.root("CN=root");
        rsa = root.server("RSA");
        ec = root.server("EC");
    }

    @BeforeEach
    void writeFiles() throws IOException {
        serve(rsa, rsa.keyPem());
        file("cacertfile", root.certificatePem());
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "EC", "Ed25519"})
    void readsPkcs8(String algorithm) throws Exception {
        Holder server = root.server(algorithm);
        serve(server, server.keyPem());

        assertServes(server);
    }

    @Test
    void readsPkcs1() throws Exception {
        String key = Holder.pem(rsa.keys().getPrivate());
        serve(rsa, key);

        assertThat(key).contains("BEGIN RSA PRIVATE KEY");
        assertServes(rsa);
    }

    @Test
    void readsSec1AfterItsParameters() throws Exception {
        PrivateKeyInfo info = PrivateKeyInfo.getInstance(ec.keys().getPrivate().getEncoded());
        var curve = info.getPrivateKeyAlgorithm().getParameters().toASN1Primitive();
        var key = new ECPrivateKey(
                256, ECPrivateKey.getInstance(info.parsePrivateKey()).getKey(), curve);
        serve(
                ec,
                Holder.pem(new PemObject("EC PARAMETERS", curve.getEncoded()))
                        + Holder.pem(new PemObject("EC PRIVATE KEY", key.getEncoded())));

        assertServes(ec);
    }

    @Test
    void anEncryptedKeyNeedsItsPassword() throws Exception {
        var traditional =
                new JcePEMEncryptorBuilder("AES-256-CBC").setProvider(PROVIDER).build(PASSWORD.toCharArray());
        for (String key : List.of(
                encrypted(PKCS8Generator.AES_256_CBC),
                encrypted(PKCS8Generator.PBE_SHA1_3DES),
                Holder.pem(new JcaMiscPEMGenerator(rsa.keys().getPrivate(), traditional)))) {
            serve(rsa, key);
            options.remove("ssl_options.password");
            assertRefused("ssl_options.keyfile", "is encrypted, and ssl_options.password is not set");
            set("password", "wrong");
            assertRefused("ssl_options.keyfile", "cannot be decrypted with ssl_options.password");
            set("password", PASSWORD);
            assertServes(rsa);
        }
    }

    @Test
    void aTraditionalKeysPasswordIsUtf8() throws Exception {
        var encryptor =
                new JcePEMEncryptorBuilder("AES-128-CBC").setProvider(PROVIDER).build("pässwörd".toCharArray());
        serve(rsa, Holder.pem(new JcaMiscPEMGenerator(rsa.keys().getPrivate(), encryptor)));
        set("password", "pässwörd");

        assertServes(rsa);
    }

    @Test
    void readsOneFileAsWindowsExportsIt() throws Exception {
        Holder middle = root.intermediate("CN=middle");
        Holder server = middle.server("EC");
        String bag = "Bag Attributes\n    localKeyID: 01 00 00 00\nsubject=CN = localhost\n";
        String all = "\uFEFF" + middle.certificatePem() + bag + server.keyPem() + bag + server.certificatePem();
        file("certfile", all.replace("\n", "\r\n"));
        options.remove("ssl_options.keyfile");

        assertServes(server);
    }

    @Test
    void completesItsChainFromTheAuthorities() throws Exception {
        Holder middle = root.intermediate("CN=middle");
        Holder server = middle.server("EC");
        serve(server, server.keyPem());
        file("cacertfile", root.certificatePem() + middle.certificatePem());

        assertServes(server);
    }

    @Test
    void namesTheFileThatIsWrong() throws Exception {
        serve(ec, root.keyPem());
        assertRefused("ssl_options.keyfile", "does not match the certificate in ssl_options.certfile");
        serve(rsa, ec.keyPem());
        assertRefused("ssl_options.keyfile", "does not match");
        serve(rsa, rsa.certificatePem());
        assertRefused("ssl_options.keyfile", "holds no private key");
        file("certfile", rsa.certificatePem().substring(0, 200));
        assertRefused("ssl_options.certfile", "is damaged");
        file("certfile", "");
        assertRefused("ssl_options.certfile", "holds no certificate");
        set("certfile", folder.resolve("absent.pem").toString());
        assertRefused("ssl_options.certfile", "absent.pem does not exist");
    }

    @Test
    void refusesToHalfVerify() {
        set("fail_if_no_peer_cert", "true");
        assertRefused("ssl_options.fail_if_no_peer_cert", "verify_peer");
        set("verify", "verify_peer");
        options.remove("ssl_options.cacertfile");
        assertRefused("ssl_options.cacertfile", "must be set");
    }

    @Test
    void aCertificateIsOptionalUnlessDemandedButAlwaysVerified() throws Exception {
        Holder forged = Holder.root("CN=root").client("CN=ann");
        set("verify", "verify_peer");
        assertThat(handshake(null).getLocalCertificates()).isNull();
        assertThatThrownBy(() -> handshake(forged)).isInstanceOf(SSLException.class);

        set("fail_if_no_peer_cert", "true");
        assertThatThrownBy(() -> handshake(null)).isInstanceOf(SSLException.class);
        assertThat(handshake(root.client("CN=ann")).getLocalCertificates()).hasSize(1);
    }

    @Test
    void depthCountsIntermediates() throws Exception {
        Holder client = root.intermediate("CN=one").intermediate("CN=two").client("CN=ann");
        set("verify", "verify_peer");
        set("depth", "2");
        assertThat(handshake(client).getLocalCertificates()).hasSize(3);

        set("depth", "1");
        assertThatThrownBy(() -> handshake(client)).isInstanceOf(SSLException.class);
    }

    @Test
    void obsoleteVersionsAreLeftOut() throws Exception {
        assertThat(server().getEnabledProtocols()).containsExactly("TLSv1.3", "TLSv1.2");
        set("versions.1", "tlsv1.1");
        assertRefused("ssl_options.versions", "offers none of [TLSv1.1]");
        set("versions.2", "tlsv1.2");
        assertThat(server().getEnabledProtocols()).containsExactly("TLSv1.2");
    }

    @Test
    void ciphersHaveOpenSslNamesAndMayBeInTheServersOrder() throws Exception {
        set("ciphers.1", "ECDH-RSA-RC4-SHA");
        set("ciphers.2", "ECDHE-RSA-CHACHA20-POLY1305");
        set("ciphers.10", "ECDHE-RSA-AES256-GCM-SHA384");
        assertThat(handshake(null).getCipherSuite()).isEqualTo("TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384");
        set("honor_cipher_order", "true");
        assertThat(handshake(null).getCipherSuite()).isEqualTo("TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256");
        set("ciphers.11", "TLS_AES_128_GCM_SHA256");
        assertThat(handshake(null).getCipherSuite()).isEqualTo("TLS_AES_128_GCM_SHA256");
    }

    private static String encrypted(ASN1ObjectIdentifier algorithm) throws Exception {
        var encryptor = new JceOpenSSLPKCS8EncryptorBuilder(algorithm)
                .setProvider(PROVIDER)
                .setPassword(PASSWORD.toCharArray());
        return Holder.pem(new JcaPKCS8Generator(rsa.keys().getPrivate(), encryptor.build()));
    }

    private void assertServes(Holder server) throws Exception {
        assertThat(handshake(null).getPeerCertificates()[0]).isEqualTo(server.certificate());
    }

    private void assertRefused(String key, String reason) {
        assertThatIllegalArgumentException()
                .isThrownBy(this::server)
                .withMessageStartingWith(key)
                .withMessageContaining(reason);
    }

    private void serve(Holder server, String key) throws IOException {
        file("certfile", server.certificatePem());
        file("keyfile", key);
    }

    private void file(String option, String content) throws IOException {
        set(option, Files.writeString(folder.resolve(option + ".pem"), content).toString());
    }

    private void set(String option, String value) {
        options.put("ssl_options." + option, value);
    }

    private SSLEngine server() {
        return ServerTls.of(Settings.of(options), TlsSettings.AMQP).get();
    }

    /** The session, as the client sees it. */
    private SSLSession handshake(Holder identity) throws Exception {
        SSLEngine server = server();
        SSLEngine client = root.trustedBy(identity).createSSLEngine();
        client.setUseClientMode(true);
        ByteBuffer up = ByteBuffer.allocate(1 << 16);
        ByteBuffer down = ByteBuffer.allocate(1 << 16);
        for (int turn = 0; turn < 20; turn++) {
            step(client, down, up);
            step(server, up, down);
        }
        assertThat(client.getSession().isValid()).isTrue();
        return client.getSession();
    }

    private static void step(SSLEngine engine, ByteBuffer in, ByteBuffer out) throws SSLException {
        engine.wrap(ByteBuffer.allocate(0), out);
        engine.unwrap(in.flip(), ByteBuffer.allocate(1 << 16));
        in.compact();
        for (Runnable task = engine.getDelegatedTask(); task != null; task = engine.getDelegatedTask()) {
            task.run();
        }
    }
}
