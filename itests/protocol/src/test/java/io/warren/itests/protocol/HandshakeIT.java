package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import io.warren.itests.protocol.support.Bytes;
import io.warren.itests.protocol.support.Dialect;
import io.warren.itests.protocol.support.RawClient;
import io.warren.itests.protocol.support.RawProtocolTest;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HandshakeIT extends RawProtocolTest {
    private static final byte[] GUEST = utf8("\0guest\0guest");

    @Test
    void serverPropertiesNameTheProductAndADottedVersion() throws Exception {
        Map<String, Object> server = raw.greet().getServerProperties();

        assertThat(server).containsKeys("platform", "cluster_name", "copyright", "information");
        assertThat(server.get("product")).hasToString(Dialect.product());
        assertThat(server.get("version")).asString().matches(Dialect.versionPattern());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "publisher_confirms",
                "exchange_exchange_bindings",
                "basic.nack",
                "consumer_cancel_notify",
                "connection.blocked",
                "consumer_priorities",
                "authentication_failure_close",
                "per_consumer_qos",
                "direct_reply_to"
            })
    void announcesTheCapability(String capability) throws Exception {
        var capabilities = (Map<?, ?>) raw.greet().getServerProperties().get("capabilities");

        assertThat(capabilities.get(capability)).isEqualTo(true);
    }

    @Test
    void startOffersTheVersionMechanismsAndLocale() throws Exception {
        AMQP.Connection.Start start = raw.greet();

        assertThat(List.of(start.getVersionMajor(), start.getVersionMinor())).containsExactly(0, 9);
        assertThat(start.getMechanisms().toString().split(" ")).containsExactlyInAnyOrder("PLAIN", "AMQPLAIN");
        assertThat(start.getLocales()).hasToString("en_US");
    }

    @Test
    void tuneOffersTheDefaultLimits() throws Exception {
        AMQP.Connection.Tune tune = raw.logIn();

        assertThat(tune.getChannelMax()).isEqualTo(2047);
        assertThat(tune.getFrameMax()).isEqualTo(131_072);
        assertThat(tune.getHeartbeat()).isEqualTo(60);
    }

    @Test
    void amqplainTakesTableEntriesWithNoLengthBeforeThem() throws Exception {
        Bytes login = new Bytes().shortString("LOGIN").int8('S').longString("guest");
        raw.offerLogin(
                "AMQPLAIN",
                login.shortString("PASSWORD").int8('S').longString("guest").toArray(),
                Map.of());

        raw.expect(AMQP.Connection.Tune.class);
    }

    @Test
    void anUnknownMechanismIsDropped() throws Exception {
        raw.offerLogin("TELEPATHY", GUEST, Map.of());

        expectDroppedSoon();
    }

    @ParameterizedTest(name = "channel_max {0}, frame_max {1}")
    @CsvSource({"2047, 4095", "2047, 131073", "2047, 0", "2048, 131072", "0, 131072"})
    void tuningOutsideTheOfferIsDropped(int channelMax, int frameMax) throws Exception {
        raw.logIn();
        raw.tuneAndRequest(channelMax, frameMax, 0, "/");

        expectDroppedSoon();
    }

    @Test
    void anOversizedStartOkIsDropped() throws Exception {
        raw.offerLogin("PLAIN", GUEST, Map.of("padding", "x".repeat(4200)));

        expectDroppedSoon();
    }

    @ParameterizedTest
    @ValueSource(strings = {"AMQP\0\0\7\7", "GET / HT"})
    void anUnsupportedProtocolHeaderIsAnsweredWithTheSupportedOne(String header) throws Exception {
        raw.write(utf8(header));

        assertThat(raw.readToEnd()).isEqualTo(RawClient.PROTOCOL_HEADER);
    }

    @ParameterizedTest
    @CsvSource({"guest, wrong", "nobody, guest"})
    void aBadLoginIsExplainedToAClientThatAsksForIt(String user, String password) throws Exception {
        raw.offerLogin(
                "PLAIN",
                utf8("\0" + user + "\0" + password),
                Map.of("capabilities", Map.of("authentication_failure_close", true)));

        raw.refusal()
                .closesConnection(403)
                .saying("Login was refused using authentication mechanism PLAIN. For details see the broker logfile.");
    }

    @Test
    void aBadLoginIsOtherwiseDropped() throws Exception {
        raw.offerLogin("PLAIN", utf8("\0guest\0wrong"), Map.of());

        expectDroppedSoon();
    }

    @Test
    void anUnknownVhostIsRefused() throws Exception {
        raw.logIn();
        raw.tuneAndRequest(RawClient.CHANNEL_MAX, RawClient.FRAME_MAX, 0, "nowhere");

        raw.refusal().closesConnection(530, "connection.open").saying("vhost nowhere not found");
    }

    /** Sooner than the ten seconds after which any unfinished handshake is dropped. */
    private void expectDroppedSoon() throws IOException {
        Instant began = Instant.now();
        raw.expectDropped();
        assertThat(Duration.between(began, Instant.now())).isLessThan(Duration.ofSeconds(7));
    }
}
