package io.warren.transport;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Makes Netty's threads and sockets: with epoll where it is present, and with NIO elsewhere. */
public final class Transport {
    private Transport() {}

    public static EventLoopGroup threads(int count, String name) {
        return new MultiThreadIoEventLoopGroup(
                count,
                new DefaultThreadFactory(name),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /** A socket that has yet to be registered with one of the {@link #threads}, and connected. */
    public static Channel socket() {
        Channel socket = Epoll.isAvailable() ? new EpollSocketChannel() : new NioSocketChannel();
        socket.config().setOption(ChannelOption.TCP_NODELAY, true);
        return socket;
    }

    public static ServerBootstrap server(EventLoopGroup threads) {
        return new ServerBootstrap()
                .group(threads)
                .channelFactory(Epoll.isAvailable() ? EpollServerSocketChannel::new : NioServerSocketChannel::new)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true);
    }

    /**
     * Waits until the port is open.
     *
     * @param purpose what the port is for, as an operator would say it
     */
    public static Channel listen(ServerBootstrap server, InetSocketAddress address, String purpose) throws IOException {
        ChannelFuture binding = server.bind(address).awaitUninterruptibly();
        if (!binding.isSuccess()) {
            throw new IOException(
                    "cannot listen for " + purpose + " on " + NetUtil.toSocketAddressString(address) + ": "
                            + binding.cause().getMessage(),
                    binding.cause());
        }
        return binding.channel();
    }
}
