package io.warren.cluster;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.warren.spi.cluster.UnreachableException;
import io.warren.transport.Transport;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The links' one thread, and the sockets that it dials and accepts. All state of the links belongs to that thread. */
final class Network {
    /** Beyond this many unfinished handshakes the oldest goes, so that idle strangers cannot keep a member out. */
    private static final int MAX_STRANGERS = 256;

    private static final int CLOSING_SECONDS = 2;

    private final Secret secret;
    private final RefusalLog refusals;
    private final EventLoopGroup threads = Transport.threads(1, "warren-links");
    private final EventLoop loop = threads.next();
    private final ExecutorService resolvers =
            Executors.newCachedThreadPool(new DefaultThreadFactory("warren-links-resolver", true));
    private final Map<String, CompletableFuture<InetAddress>> lookups = new HashMap<>();
    private final Set<Connection> strangers = new LinkedHashSet<>();

    Network(Secret secret, RefusalLog refusals) {
        this.secret = secret;
        this.refusals = refusals;
    }

    EventLoop loop() {
        return loop;
    }

    /** Opens the port, from another thread. */
    InetSocketAddress listen(InetSocketAddress address, IncomingHandshake.Host host) throws IOException {
        ServerBootstrap server = Transport.server(threads).childHandler(new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                accept(Connection.on(channel), host);
            }
        });
        return (InetSocketAddress)
                Transport.listen(server, address, "cluster links").localAddress();
    }

    /** The outcome comes later, never during the call. */
    Connection dial(InetSocketAddress address, Introduction introduction, OutgoingHandshake.Outcome outcome) {
        Channel channel = Transport.socket();
        var unused = loop.register(channel);
        Connection connection = Connection.on(channel);
        OutgoingHandshake handshake = new OutgoingHandshake(connection, secret, introduction, outcome);
        connection.handTo(handshake);
        var unusedStage = resolve(address.getHostString())
                .whenCompleteAsync(
                        (host, failure) -> {
                            if (failure != null) {
                                connection.close(failure);
                            } else {
                                connection.connect(new InetSocketAddress(host, address.getPort()), handshake::greet);
                            }
                        },
                        loop);
        return connection;
    }

    /** Closes every socket and ends the threads, from another thread. */
    void close() {
        threads.shutdownGracefully(0, CLOSING_SECONDS, TimeUnit.SECONDS).awaitUninterruptibly();
        resolvers.shutdownNow();
    }

    private void accept(Connection connection, IncomingHandshake.Host host) {
        if (strangers.size() >= MAX_STRANGERS) {
            strangers.iterator().next().close("too many handshakes at once");
        }
        strangers.add(connection);
        connection.handTo(
                new IncomingHandshake(connection, secret, refusals, host, () -> strangers.remove(connection)));
    }

    /** Dials share a look-up that is under way, so a name server that hangs holds one thread for each host. */
    private CompletableFuture<InetAddress> resolve(String host) {
        lookups.values().removeIf(CompletableFuture::isDone);
        return lookups.computeIfAbsent(host, name -> CompletableFuture.supplyAsync(() -> lookUp(name), resolvers));
    }

    private static InetAddress lookUp(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new UnreachableException("the host name " + host + " is unknown");
        }
    }
}
