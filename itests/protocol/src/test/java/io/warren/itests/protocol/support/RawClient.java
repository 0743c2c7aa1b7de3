package io.warren.itests.protocol.support;

import static io.warren.itests.protocol.support.Fixtures.PATIENCE;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Method;
import com.rabbitmq.client.impl.LongStringHelper;
import io.warren.itests.harness.Broker;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Speaks frames on a bare socket, for what a client library would refuse to send or would hide. */
public final class RawClient implements AutoCloseable {
    public static final int CHANNEL_MAX = 2047;
    public static final int FRAME_MAX = 131_072;
    public static final byte[] PROTOCOL_HEADER = {'A', 'M', 'Q', 'P', 0, 0, 9, 1};

    private final Socket socket;
    private final DataInputStream in;

    /** Connects, and sends nothing. */
    public RawClient(Broker broker) throws IOException {
        socket = new Socket(Broker.HOST, broker.port());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) PATIENCE.toMillis());
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    /** Sends the protocol header. */
    public AMQP.Connection.Start greet() throws IOException {
        write(PROTOCOL_HEADER);
        return expect(AMQP.Connection.Start.class);
    }

    /** Greets, and sends start-ok. */
    public void offerLogin(String mechanism, byte[] response, Map<String, Object> clientProperties) throws IOException {
        greet();
        send(
                0,
                new AMQP.Connection.StartOk.Builder()
                        .mechanism(mechanism)
                        .response(LongStringHelper.asLongString(response))
                        .clientProperties(clientProperties)
                        .build());
    }

    /** Greets, and logs in as guest. */
    public AMQP.Connection.Tune logIn() throws IOException {
        offerLogin("PLAIN", utf8("\0guest\0guest"), Map.of("capabilities", Map.of("connection.blocked", true)));
        return expect(AMQP.Connection.Tune.class);
    }

    /** Sends tune-ok and connection.open. */
    public void tuneAndRequest(int channelMax, int frameMax, int heartbeat, String vhost) throws IOException {
        send(
                Frame.method(
                        0,
                        new AMQP.Connection.TuneOk.Builder()
                                .channelMax(channelMax)
                                .frameMax(frameMax)
                                .heartbeat(heartbeat)
                                .build()),
                Frame.method(
                        0, new AMQP.Connection.Open.Builder().virtualHost(vhost).build()));
    }

    /** Completes the handshake with no heartbeats, and opens channel 1. */
    public void open() throws IOException {
        open(CHANNEL_MAX, FRAME_MAX, 0);
    }

    /** Completes the handshake, and opens channel 1. */
    public void open(int channelMax, int frameMax, int heartbeat) throws IOException {
        logIn();
        tuneAndRequest(channelMax, frameMax, heartbeat, "/");
        expect(AMQP.Connection.OpenOk.class);
        openChannel(1);
    }

    public void openChannel(int channel) throws IOException {
        send(channel, new AMQP.Channel.Open.Builder().build());
        expect(AMQP.Channel.OpenOk.class);
    }

    /** Checks that the channel still answers. */
    public void ping(int channel) throws IOException {
        send(channel, new AMQP.Basic.Qos.Builder().build());
        expect(AMQP.Basic.QosOk.class);
    }

    public void send(int channel, Method method) throws IOException {
        send(Frame.method(channel, method));
    }

    /** Sends the frames in one write. */
    public void send(Frame... frames) throws IOException {
        var bytes = new Bytes();
        Arrays.stream(frames).map(Frame::encode).forEach(bytes::raw);
        write(bytes.toArray());
    }

    public void publish(int channel, String queue, byte[] body) throws IOException {
        send(Frame.publish(channel, queue), Frame.header(channel, body.length), Frame.body(channel, body));
    }

    public void write(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
    }

    public Frame nextFrame() throws IOException {
        return Frame.read(in);
    }

    /** Reads the next method, passing over heartbeats, and checks its kind. */
    public <M extends Method> M expect(Class<M> kind) throws IOException {
        Frame frame = nextFrame();
        while (frame.type() == AMQP.FRAME_HEARTBEAT) {
            frame = nextFrame();
        }
        Method method = frame.asMethod();
        assertThat(method).isInstanceOf(kind);
        return kind.cast(method);
    }

    /** Reads a content header, and returns the body frames that follow it. */
    public List<Frame> content() throws IOException {
        Frame header = nextFrame();
        assertThat(header.type()).as("frame type").isEqualTo(AMQP.FRAME_HEADER);
        var bodies = new ArrayList<Frame>();
        long missing = ByteBuffer.wrap(header.payload()).getLong(4);
        while (missing > 0) {
            Frame body = nextFrame();
            assertThat(body.type()).as("frame type").isEqualTo(AMQP.FRAME_BODY);
            bodies.add(body);
            missing -= body.payload().length;
        }
        return bodies;
    }

    public Refusal refusal() throws IOException {
        return Refusal.of(expect(Method.class));
    }

    /** Reads until the broker ends the connection, and returns what it sent until then. */
    public byte[] readToEnd() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try {
            in.transferTo(bytes);
        } catch (SocketException expected) {
            // A reset ends a connection as well as an orderly close does. A timeout is not caught.
        }
        return bytes.toByteArray();
    }

    /** Checks that the broker ends the connection without another word. */
    public void expectDropped() throws IOException {
        assertThat(readToEnd())
                .asString()
                .as("what the broker sent before it hung up")
                .isEmpty();
    }

    /** Closes the socket with no goodbye. */
    public void hangUp() throws IOException {
        socket.close();
    }

    @Override
    public void close() throws IOException {
        hangUp();
    }
}
