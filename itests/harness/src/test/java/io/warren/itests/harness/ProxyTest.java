package io.warren.itests.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProxyTest {
    private final Route there = new Route();
    private final Route back = new Route();
    private InetSocketAddress address;

    @AutoClose
    private ServerSocket server;

    @AutoClose
    private Proxy proxy;

    @AutoClose
    private Socket caller;

    @AutoClose
    private Socket callee;

    @BeforeEach
    void connect() throws IOException {
        server = new ServerSocket(0, 5, InetAddress.getByName(Broker.HOST));
        address = new InetSocketAddress(Broker.HOST, FreePorts.next());
        proxy = new Proxy(address, (InetSocketAddress) server.getLocalSocketAddress(), there, back);
        caller = new Socket(address.getAddress(), address.getPort());
        callee = server.accept();
    }

    @Test
    void aCutResetsOpenAndNewConnectionsUntilItIsHealed() throws IOException {
        back.cut();

        assertThatThrownBy(caller.getInputStream()::read).isInstanceOf(SocketException.class);
        assertThatThrownBy(callee.getInputStream()::read).isInstanceOf(SocketException.class);
        assertThatThrownBy(() -> {
                    try (var refused = new Socket(address.getAddress(), address.getPort())) {
                        refused.getInputStream().read();
                    }
                })
                .isInstanceOf(SocketException.class);

        back.heal();
        try (var again = new Socket(address.getAddress(), address.getPort());
                Socket accepted = server.accept()) {
            again.getOutputStream().write(7);
            assertThat(accepted.getInputStream().read()).isEqualTo(7);
        }
    }

    @Test
    void silenceHoldsBackOneDirectionAndLosesNothing() throws IOException {
        there.silence();
        caller.getOutputStream().write(1);
        caller.shutdownOutput();
        callee.getOutputStream().write(2);

        assertThat(caller.getInputStream().read()).isEqualTo(2);
        callee.setSoTimeout(200);
        assertThatThrownBy(callee.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);

        there.heal();
        callee.setSoTimeout(0);
        assertThat(callee.getInputStream().readAllBytes()).containsExactly(1);
    }

    @Test
    void aDelayMakesBytesLate() throws IOException {
        back.delay(Duration.ofMillis(100));
        long began = System.nanoTime();
        callee.getOutputStream().write(3);

        assertThat(caller.getInputStream().read()).isEqualTo(3);
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofMillis(100));
    }
}
