package io.warren.itests.security;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.DefaultSaslConfig;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.FreePorts;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.PKCS8Generator;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One node with TLS, client certificates and JAAS, logging at debug level. Every password holds {@link #SECRET}. */
class SecuredNodeIT {
    private static final String SECRET = "hush-hush";
    private static final String DEFINITIONS = """
            {"vhosts": [{"name": "/"}],
             "users": [{"name": "ann", "password": "ann-hush-hush", "tags": ["administrator"]},
                       {"name": "CN=orders,O=Acme", "password_hash": "", "tags": []},
                       {"name": "jo", "password_hash": "", "tags": []}],
             "permissions": [
               {"user": "ann", "vhost": "/", "configure": ".*", "write": ".*", "read": ".*"},
               {"user": "CN=orders,O=Acme", "vhost": "/", "configure": ".*", "write": ".*", "read": ".*"},
               {"user": "jo", "vhost": "/", "configure": "^jo", "write": "", "read": ""}]}
            """;

    @TempDir
    static Path folder;

    private static Holder root;
    private static Broker broker;
    private static int amqps;

    @BeforeAll
    static void start() throws Exception {
        root = Holder.root("CN=root");
        Holder server = root.server("EC");
        var encryptor = new JceOpenSSLPKCS8EncryptorBuilder(PKCS8Generator.AES_256_CBC)
                .setProvider(new BouncyCastleProvider())
                .setPassword(("key-" + SECRET).toCharArray());
        write("key.pem", Holder.pem(new JcaPKCS8Generator(server.keys().getPrivate(), encryptor.build())));
        write("cert.pem", server.certificatePem());
        Path users = write("users.properties", """
                jo = %s,_g_:watchers
                root = %s,admin,administrator
                blank = %s,warren-administrator
                _g_\\:watchers = group,warren-monitoring
                """.formatted(hash("jo-" + SECRET), hash("root-" + SECRET), hash("")));
        amqps = FreePorts.next();
        var builder = BrokerKind.WARREN
                .builder()
                .set("log.file.level", "debug")
                .set("load_definitions", write("definitions.json", DEFINITIONS))
                .set("auth_backends.1", "internal")
                .set("auth_backends.2", "jaas")
                .set("auth_jaas.users_file", users)
                .set("auth_mechanisms.1", "EXTERNAL")
                .set("auth_mechanisms.2", "PLAIN")
                .set("listeners.ssl.default", Broker.HOST + ":" + amqps)
                .set("ssl_handshake_timeout", 2000)
                .set("ssl_options.cacertfile", write("ca.pem", root.certificatePem()))
                .set("ssl_options.verify", "verify_peer");
        for (String prefix : List.of("ssl_options")) {
            builder.set(prefix + ".certfile", folder.resolve("cert.pem"))
                    .set(prefix + ".keyfile", folder.resolve("key.pem"))
                    .set(prefix + ".password", "key-" + SECRET);
        }
        broker = builder.start();
    }

    @AfterAll
    static void nothingLeaked() throws IOException {
        try (Broker node = broker;
                Stream<Path> tree = Files.walk(node.dataDir())) {
            assertThat(node.log()).doesNotContain(SECRET, " ERROR ");
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                assertThat(Files.getPosixFilePermissions(file)).as("%s", file).doesNotContain(OTHERS_READ);
                assertThat(Files.readString(file, ISO_8859_1).contains(SECRET))
                        .as("a password in %s", file)
                        .isFalse();
            }
        }
    }

    @Test
    void carriesMessagesLargerThanTheSocketsBuffers() throws Exception {
        byte[] body = new byte[3 << 20];
        new Random(1).nextBytes(body);
        BlockingQueue<byte[]> received = new LinkedBlockingQueue<>();
        try (Connection connection = as("ann", overTls(null)).newConnection()) {
            Channel channel = connection.createChannel();
            String queue = channel.queueDeclare().getQueue();
            for (int i = 0; i < 3; i++) {
                channel.basicPublish("", queue, null, body);
            }
            channel.basicConsume(queue, true, (tag, delivery) -> received.add(delivery.getBody()), tag -> {});

            for (int i = 0; i < 3; i++) {
                assertThat(received.poll(20, TimeUnit.SECONDS)).isEqualTo(body);
            }
        }
    }

    @Test
    void aCertificateLogsItsUserIn() throws Exception {
        try (Connection connection = external(root.client("O=Acme,CN=orders")).newConnection()) {
            assertThat(connection.createChannel().queueDeclare().getQueue()).startsWith("amq.gen-");
            assertThat(broker.management()
                            .as("ann", "ann-" + SECRET)
                            .get("/api/connections")
                            .ok()
                            .json())
                    .anySatisfy(seen -> {
                        assertThat(seen.path("user").asText()).isEqualTo("CN=orders,O=Acme");
                        assertThat(seen.path("auth_mechanism").asText()).isEqualTo("EXTERNAL");
                        assertThat(seen.path("ssl").asBoolean()).isTrue();
                        assertThat(seen.path("peer_cert_issuer").asText()).isEqualTo("CN=root");
                    });
        }
    }

    @Test
    void aTrustedCertificateOfNoUserIsRefused() {
        assertThatThrownBy(() -> external(root.client("O=Acme,CN=stranger")).newConnection())
                .isInstanceOf(AuthenticationFailureException.class);
    }

    @Test
    void anUntrustedCertificateIsRefused() throws Exception {
        ConnectionFactory forger = external(Holder.root("CN=root").client("O=Acme,CN=orders"));

        assertThatThrownBy(forger::newConnection).isInstanceOf(IOException.class);
        await().untilAsserted(() -> assertThat(broker.log()).containsPattern("TLS handshake of .* failed: .*PKIX"));
    }

    @Test
    void externalIsOfferedAndAcceptedOnlyWithACertificate() throws Exception {
        for (ConnectionFactory factory : List.of(broker.connectionFactory(), overTls(null))) {
            List<String> offered = new ArrayList<>();
            factory.setSaslConfig(mechanisms -> {
                offered.addAll(List.of(mechanisms));
                return DefaultSaslConfig.EXTERNAL.getSaslMechanism(new String[] {"EXTERNAL"});
            });

            assertThatThrownBy(factory::newConnection).isInstanceOf(AuthenticationFailureException.class);
            assertThat(offered).containsExactly("PLAIN");
        }
    }

    @Test
    void aHandshakeThatNeverFinishesIsDropped() throws Exception {
        try (Socket socket = new Socket(Broker.HOST, amqps)) {
            socket.setSoTimeout(8000);
            socket.getOutputStream().write(new byte[] {0x16, 3, 1, 2, 0, 1});
            as("ann", overTls(null)).newConnection().close();

            assertThat(socket.getInputStream().readAllBytes()).hasSizeLessThan(32);
        }
        await().untilAsserted(() -> assertThat(broker.log()).contains("handshake timed out after 2000ms"));
    }

    @Test
    void aPlainClientOnTheTlsPortIsExplainedInTheLog() {
        ConnectionFactory factory = broker.connectionFactory();
        factory.setPort(amqps);

        assertThatThrownBy(factory::newConnection).isInstanceOf(IOException.class);
        await().untilAsserted(() -> assertThat(broker.log()).contains("does not speak TLS"));
    }

    @Test
    void aJaasUserHasThePermissionsOfItsName() throws Exception {
        try (Connection connection = as("jo", broker.connectionFactory()).newConnection()) {
            Channel channel = connection.createChannel();
            channel.queueDeclare("jo.1", false, true, false, null);

            assertThatThrownBy(() -> channel.queueDeclare("other", false, true, false, null))
                    .rootCause()
                    .hasMessageContaining("ACCESS_REFUSED");
        }
        assertThatThrownBy(as("root", broker.connectionFactory())::newConnection)
                .rootCause()
                .hasMessageContaining("NOT_ALLOWED");
    }

    @Test
    void onlyRolesMeantForWarrenBecomeTags() {
        var whoami = broker.management().as("jo", "jo-" + SECRET).get("/api/whoami");

        assertThat(whoami.ok().json().get("tags")).hasToString("[\"monitoring\"]");
        assertThat(broker.management()
                        .as("root", "root-" + SECRET)
                        .get("/api/whoami")
                        .status())
                .isEqualTo(401);
    }

    @Test
    void jaasRefusesWhatIsNotAUsersPassword() {
        for (List<String> login : List.of(
                List.of("jo", "wrong-" + SECRET),
                List.of("blank", ""),
                List.of("_g_:watchers", "group"),
                List.of("karaf", "karaf"))) {
            ConnectionFactory factory = broker.connectionFactory();
            factory.setUsername(login.get(0));
            factory.setPassword(login.get(1));

            assertThatThrownBy(factory::newConnection, "%s", login).isInstanceOf(AuthenticationFailureException.class);
        }
    }

    @Test
    void aWrongKeyPasswordStopsStartUp() throws IOException {
        var builder = BrokerKind.WARREN
                .builder()
                .set("listeners.ssl.default", Broker.HOST + ":" + FreePorts.next())
                .set("ssl_options.certfile", folder.resolve("cert.pem"))
                .set("ssl_options.keyfile", folder.resolve("key.pem"))
                .set("ssl_options.password", "wrong-" + SECRET);

        assertThatThrownBy(builder::start)
                .hasMessageContaining("cannot start: ssl_options.keyfile")
                .hasMessageContaining("cannot be decrypted with ssl_options.password")
                .hasMessageNotContaining(SECRET);
    }

    private static ConnectionFactory overTls(Holder client) throws Exception {
        ConnectionFactory factory = broker.connectionFactory();
        factory.setPort(amqps);
        factory.useSslProtocol(root.trustedBy(client));
        factory.enableHostnameVerification();
        return factory;
    }

    private static ConnectionFactory external(Holder client) throws Exception {
        ConnectionFactory factory = overTls(client);
        factory.setSaslConfig(DefaultSaslConfig.EXTERNAL);
        return factory;
    }

    private static ConnectionFactory as(String user, ConnectionFactory factory) {
        factory.setUsername(user);
        factory.setPassword(user + "-" + SECRET);
        return factory;
    }

    private static String hash(String password) throws Exception {
        byte[] digest = MessageDigest.getInstance("SHA-256").digest(password.getBytes(UTF_8));
        return "{CRYPT}" + HexFormat.of().formatHex(digest) + "{CRYPT}";
    }

    private static Path write(String name, String content) throws IOException {
        return Files.writeString(folder.resolve(name), content);
    }
}
