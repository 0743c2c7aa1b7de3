package io.warren.http;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.AttributeKey;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.warren.api.status.Listener;
import io.warren.tls.ServerTls;
import io.warren.transport.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Listens for HTTP clients, from its construction until {@link #close()}. At rest it has one thread. */
public final class HttpServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(HttpServer.class);
    private static final int WORKER_IDLE_SECONDS = 30;
    private static final int CLOSING_SECONDS = 5;
    private static final AttributeKey<Port> PORT = AttributeKey.valueOf(HttpServer.class, "port");

    private final String name;
    private final Limits limits;
    private final Handler handler;
    private final EventLoopGroup loop;
    private final ThreadPoolExecutor workers;
    private final ChannelGroup connections;
    private final List<Channel> listeners = new ArrayList<>();

    /**
     * @param name one word, such as {@code metrics}, for thread names and errors
     * @throws IOException if an address cannot be listened on
     */
    public HttpServer(String name, List<Port> ports, Limits limits, Handler handler) throws IOException {
        this.name = name;
        this.limits = limits;
        this.handler = handler;
        this.loop = new MultiThreadIoEventLoopGroup(
                1, new DefaultThreadFactory("warren-" + name + "-io"), NioIoHandler.newFactory());
        this.connections = new DefaultChannelGroup(loop.next(), true);
        // Each connection queues one request at most, so the limit on connections bounds the queue.
        this.workers = new ThreadPoolExecutor(
                limits.workers(),
                limits.workers(),
                WORKER_IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new DefaultThreadFactory("warren-" + name));
        workers.allowCoreThreadTimeOut(true);
        for (Port port : ports) {
            listen(port);
        }
    }

    /**
     * What is open, in the order of the ports.
     *
     * @param protocolSuffix what follows {@code http} or {@code https} in the name of the protocol
     */
    public List<Listener> listeners(String protocolSuffix) {
        return listeners.stream()
                .map(socket ->
                        socket.attr(PORT).get().boundTo((InetSocketAddress) socket.localAddress(), protocolSuffix))
                .toList();
    }

    /** Stops listening, gives the requests in hand a few seconds to be answered, and ends every thread. */
    @Override
    public void close() {
        listeners.forEach(listener -> listener.close().awaitUninterruptibly());
        workers.shutdown();
        awaitWorkers();
        connections.close().awaitUninterruptibly();
        workers.shutdownNow();
        if (!awaitWorkers()) {
            LOG.warn("{} {} requests have not ended", workers.getActiveCount(), name);
        }
        loop.shutdownGracefully(0, CLOSING_SECONDS, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private boolean awaitWorkers() {
        try {
            return workers.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void listen(Port port) throws IOException {
        ServerBootstrap server = new ServerBootstrap()
                .group(loop)
                .attr(PORT, port)
                .channelFactory(NioServerSocketChannel::new)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel, port);
                    }
                });
        try {
            listeners.add(Transport.listen(server, port.address(), name));
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private void accept(Channel channel, Port port) {
        if (connections.size() >= limits.connections()) {
            var unused = channel.close();
            return;
        }
        connections.add(channel);
        ServerTls tls = port.tls();
        if (tls != null) {
            channel.pipeline().addLast(new SslHandler(tls.get()));
        }
        HttpDecoderConfig sizes = new HttpDecoderConfig()
                .setMaxInitialLineLength(limits.headerBytes())
                .setMaxHeaderSize(limits.headerBytes());
        channel.pipeline()
                .addLast(
                        new HttpRequestDecoder(sizes),
                        new HttpResponseEncoder(),
                        new HttpConnection(channel, handler, workers, limits));
    }
}
