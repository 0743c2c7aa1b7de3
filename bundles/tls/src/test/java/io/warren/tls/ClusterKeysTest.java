package io.warren.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import org.junit.jupiter.api.Test;

class ClusterKeysTest {
    private static final ClusterKeys KEYS = ClusterKeys.of("correct horse");

    @Test
    void holdersOfOneSecretKnowEachOther() throws Exception {
        SSLEngine server = KEYS.engine(false);

        shakeHands(KEYS.engine(true), server);

        assertThat(server.getSession().getPeerPrincipal().getName()).isEqualTo(ClusterKeys.SUBJECT);
    }

    @Test
    void anotherSecretFailsTheHandshake() {
        SSLEngine stranger = ClusterKeys.of("battery staple").engine(true);

        assertThatThrownBy(() -> shakeHands(stranger, KEYS.engine(false))).isInstanceOf(SSLException.class);
    }

    @Test
    void aScopeTrustsOnlyItself() throws Exception {
        shakeHands(KEYS.within("a").engine(true), KEYS.within("a").engine(false));

        assertThatThrownBy(() -> shakeHands(
                        KEYS.within("a").engine(true), KEYS.within("b").engine(false)))
                .isInstanceOf(SSLException.class);
    }

    /** The value is from Python's hashlib and hmac. Were it to change, versions could not share a cluster. */
    @Test
    void derivationIsFixed() {
        assertThat(HexFormat.of().formatHex(KEYS.derive("test")))
                .isEqualTo("cf7f559292a66106595a49fd529f27ecef207a50a699758fbf975f2d5bb1e23c");
    }

    private static void shakeHands(SSLEngine client, SSLEngine server) throws SSLException {
        ByteBuffer toServer = ByteBuffer.allocate(1 << 16);
        ByteBuffer toClient = ByteBuffer.allocate(1 << 16);
        for (int round = 0; round < 20; round++) {
            step(client, toClient, toServer);
            step(server, toServer, toClient);
        }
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
