package io.warren.amqp;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.util.AttributeKey;
import io.netty.util.NetUtil;
import io.warren.api.session.Broker;
import io.warren.api.status.Listener;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import io.warren.spi.config.TlsSettings;
import io.warren.spi.node.Endpoint;
import io.warren.tls.ServerTls;
import io.warren.transport.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for AMQP clients, from its construction until {@link #close()}. */
public final class AmqpServer implements Endpoint, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AmqpServer.class);
    private static final WriteBufferWaterMark WRITE_BUFFER = new WriteBufferWaterMark(128 * 1024, 256 * 1024);
    private static final int PATIENCE_SECONDS = 20;
    private static final int HEAP_PER_UNFINISHED_BYTE = 8;
    private static final AttributeKey<Port> PORT = AttributeKey.valueOf(AmqpServer.class, "port");

    /** An address to listen on, and how a socket accepted there is made ready for AMQP. */
    private record Port(
            String protocol,
            InetSocketAddress address,
            @Nullable Instant certificateExpiry,
            Function<Channel, Peer> greeting) {}

    private final Shared shared;
    private final EventLoopGroup threads;
    private final ServerBootstrap bootstrap;
    private final List<Port> ports;
    private final List<Channel> bound = new CopyOnWriteArrayList<>();
    private final Set<AmqpConnection> connections = ConcurrentHashMap.newKeySet();

    /** @throws IOException if an address cannot be listened on */
    public AmqpServer(Broker broker, Settings settings, String version) throws IOException {
        long heap = Runtime.getRuntime().maxMemory();
        Limits limits = Limits.of(settings, heap);
        this.shared = new Shared(
                broker,
                new Sasl(broker, settings),
                limits,
                new BodyBudget(heap / HEAP_PER_UNFINISHED_BYTE, limits.maxMessageSize()),
                version);
        this.ports = ports(settings);
        this.threads = Transport.threads(settings.get(NodeSettings.IO_THREADS), "warren-io");
        this.bootstrap = Transport.server(threads)
                .childOption(ChannelOption.SO_KEEPALIVE, true)
                .childOption(ChannelOption.WRITE_BUFFER_WATER_MARK, WRITE_BUFFER);
        try {
            resume();
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public List<Listener> listeners() {
        return bound.stream()
                .map(socket -> {
                    Port port = socket.attr(PORT).get();
                    return new Listener(
                            port.protocol(), (InetSocketAddress) socket.localAddress(), port.certificateExpiry());
                })
                .toList();
    }

    @Override
    public synchronized void resume() throws IOException {
        for (Port port : ports.subList(bound.size(), ports.size())) {
            ServerBootstrap server = bootstrap.clone().attr(PORT, port).childHandler(new Acceptor(port));
            bound.add(Transport.listen(server, port.address(), "AMQP"));
        }
    }

    /** Tells every client that the broker is stopping, and returns once their deliveries are back in the queues. */
    @Override
    public synchronized void suspend() {
        List<Channel> open = List.copyOf(bound);
        bound.clear();
        open.forEach(socket -> socket.close().awaitUninterruptibly());
        connections.forEach(AmqpConnection::shutDown);
        try {
            CompletableFuture.allOf(
                            connections.stream().map(AmqpConnection::released).toArray(CompletableFuture[]::new))
                    .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            LOG.error("{} connections did not close in {} s", connections.size(), PATIENCE_SECONDS);
        }
    }

    @Override
    public void close() {
        suspend();
        threads.shutdownGracefully(100, 2000, TimeUnit.MILLISECONDS).awaitUninterruptibly();
    }

    static String describe(InetSocketAddress address) {
        return NetUtil.toSocketAddressString(address);
    }

    private static List<Port> ports(Settings settings) {
        List<Port> ports = new ArrayList<>();
        NodeSettings.amqpListeners(settings)
                .forEach(address -> ports.add(new Port("amqp", address, null, Peer::plain)));
        List<InetSocketAddress> secure = NodeSettings.amqpTlsListeners(settings);
        if (!secure.isEmpty()) {
            ServerTls tls = ServerTls.of(settings, TlsSettings.AMQP);
            Duration timeout = settings.get(TlsSettings.HANDSHAKE_TIMEOUT);
            secure.forEach(address -> ports.add(
                    new Port("amqp/ssl", address, tls.expiry(), socket -> Peer.secured(socket, tls.get(), timeout))));
        }
        return ports;
    }

    /** Gives each new socket its connection. */
    @ChannelHandler.Sharable
    private final class Acceptor extends ChannelInboundHandlerAdapter {
        private final Port port;

        Acceptor(Port port) {
            this.port = port;
        }

        @Override
        public void channelActive(ChannelHandlerContext socket) {
            AmqpConnection connection =
                    new AmqpConnection(shared, socket, port.greeting().apply(socket.channel()));
            connections.add(connection);
            var unused = connection.released().thenRun(() -> connections.remove(connection));
            socket.pipeline().addLast(connection);
        }
    }
}
