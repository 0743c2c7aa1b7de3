package io.warren.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import io.warren.journal.Journal;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Responder;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.Settings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdmissionTest {
    private final PrintStream standardError = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();
    private Nodes nodes;

    @BeforeEach
    void start(@TempDir Path folder) {
        nodes = new Nodes(folder);
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void stop() throws Exception {
        nodes.close();
        System.setErr(standardError);
    }

    @Test
    void anyHolderOfTheSecretMayVisitButReachesOnlyWhatIsServedToVisitors() throws Exception {
        Links host = nodes.start("a");
        Links visitor = nodes.start("b");
        host.connect(Nodes.CLUSTER, List.of(host.self()));
        visitor.connect(UUID.randomUUID(), List.of(visitor.self()));
        Responder who = (caller, request) ->
                CompletableFuture.completedFuture(caller.toString().getBytes(UTF_8));
        host.serve("t", who);

        assertThatThrownBy(visit(visitor, host)::get).hasCauseInstanceOf(UnreachableException.class);
        host.serveVisitors("t", who);
        assertThat(visit(visitor, host).get())
                .asString()
                .isEqualTo(visitor.self().toString());
        assertThat(visit(host, host).get()).asString().isEqualTo(host.self().toString());
    }

    @Test
    void aVisitToAStoppedNodeSaysWhere() throws Exception {
        ClusterLinks stopped = nodes.start("a");
        Links visitor = nodes.start("b");
        stopped.close();

        assertThatThrownBy(visit(visitor, stopped)::get)
                .hasCauseInstanceOf(UnreachableException.class)
                .hasMessageContainingAll("localhost:" + stopped.self().address().getPort(), "refused");
        assertThatThrownBy(visit(stopped, visitor)::get).hasMessageContaining("this node is stopping");
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void aWrongSecretIsRefusedAndLoggedOnce(String tls) throws Exception {
        Links host = nodes.start("a", Map.of("cluster.tls", tls));
        Links stranger = nodes.start("b", Map.of("cluster.tls", tls, "cluster.secret", "quite another secret"));

        for (int i = 0; i < 3; i++) {
            assertVisitRefused(stranger, host, "different cluster secrets");
        }
        assertThat(log.toString(UTF_8)).containsOnlyOnce("Refused a cluster connection from b@localhost");
        assertThat(log.toString(UTF_8)).doesNotContain(Nodes.SECRET);
    }

    @Test
    void tlsOnOneNodeOnlyIsRefused() throws Exception {
        Links plain = nodes.start("a");
        Links secure = nodes.start("b", Map.of("cluster.tls", "true"));

        assertThatThrownBy(visit(plain, secure)::get)
                .hasMessageContaining("cluster.tls is false on this node and true on the other");
        assertVisitRefused(secure, plain, "cluster.tls is true on this node and false on the other");
    }

    @Test
    void aNodeOfAnotherClusterIsRefused() throws Exception {
        Links a = nodes.start("a");
        Links b = nodes.start("b");
        a.connect(Nodes.CLUSTER, List.of(b.self()));
        b.connect(UUID.randomUUID(), List.of(a.self()));

        awaitInBothLogs("belong to different clusters");
        assertThat(a.open()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNonMemberIsRefusedUntilItIsOneWhicheverEndDials(boolean newcomerDials) throws Exception {
        List<Links> pair = new ArrayList<>(List.of(nodes.start("a"), nodes.start("b")));
        pair.sort((x, y) -> x.self().id().compareTo(y.self().id()));
        Links newcomer = pair.get(newcomerDials ? 0 : 1);
        Links member = pair.get(newcomerDials ? 1 : 0);
        member.connect(Nodes.CLUSTER, List.of(member.self()));
        newcomer.connect(Nodes.CLUSTER, List.of(member.self()));

        awaitInBothLogs(newcomer.self().name() + " is not a member");
        assertThat(member.open()).isEmpty();
        member.connect(Nodes.CLUSTER, List.of(newcomer.self()));
        Nodes.awaitLinks(1, member, newcomer);
        member.connect(Nodes.CLUSTER, List.of(member.self()));
        Nodes.awaitLinks(0, member, newcomer);
    }

    @Test
    void aSecondProcessWithAMembersIdOrNameIsRefusedAndTheMemberStays() throws Exception {
        Journal disk = nodes.disk();
        Links a = nodes.start("a", Map.of("net_ticktime", "60"));
        Links b = nodes.start(disk, Nodes.settings("b", Nodes.freePort(), Map.of("net_ticktime", "60")));
        Nodes.link(a, b);
        Link link = a.open().get(0);
        Links copy = nodes.start(disk, Nodes.settings("b", Nodes.freePort(), Map.of()));

        copy.connect(Nodes.CLUSTER, List.of(a.self()));
        awaitInBothLogs("another process with the id of b@localhost is running");
        assertVisitRefused(nodes.start("b"), a, "another node named b@localhost is running");
        assertThat(link.isOpen()).isTrue();
    }

    @Test
    void aRenewedIdentityIsKeptAndIsNoLongerTheMember() throws Exception {
        Journal disk = nodes.disk();
        Settings settings = Nodes.settings("b", Nodes.freePort(), Map.of());
        Links a = nodes.start("a");
        Links b = nodes.start(disk, settings);
        Nodes.link(a, b);
        UUID before = b.self().id();

        b.renewIdentity();

        assertThat(b.open()).isEmpty();
        assertThat(new Identity(disk, settings).self().id())
                .isEqualTo(b.self().id())
                .isNotEqualTo(before);
        b.connect(Nodes.CLUSTER, List.of(a.self()));
        awaitInBothLogs("knows a member named b@localhost that has another data folder");
    }

    @Test
    void aClientOfAnotherProtocolIsToldNothing() throws Exception {
        Links node = nodes.start("a");
        try (Socket socket = new Socket("127.0.0.1", node.self().address().getPort())) {
            socket.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));

            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        Nodes.eventually(() -> log.toString(UTF_8).contains(Greeting.OTHER_PROTOCOL));
    }

    @Test
    void aPortInUseIsNamed() throws Exception {
        int port = nodes.start("a").self().address().getPort();

        assertThatThrownBy(() -> nodes.start(nodes.disk(), Nodes.settings("b", port, Map.of())))
                .hasMessageStartingWith("cannot listen for cluster links on 127.0.0.1:" + port);
    }

    @Test
    void aNodeWithoutASecretSaysWhatItLacks() throws Exception {
        Links alone = new NoLinks(new Identity(nodes.disk(), Settings.of(Map.of())));

        assertThat(alone.reachability()).isEqualTo(Map.of(alone.self().id(), Set.of()));
        assertThatThrownBy(visit(alone, nodes.start("a"))::get).hasMessageContaining("WARREN_CLUSTER_SECRET");
    }

    private static CompletableFuture<byte[]> visit(Links from, Links to) {
        return from.visit(to.self().address(), "t", new byte[0]);
    }

    private void assertVisitRefused(Links from, Links to, String reason) {
        assertThatThrownBy(visit(from, to)::get)
                .hasCauseInstanceOf(BrokerException.class)
                .hasMessageContaining(reason);
        awaitInBothLogs(reason);
    }

    private void awaitInBothLogs(String reason) {
        for (String event : List.of("Refused a cluster connection from", "Cannot connect to")) {
            Nodes.eventually(
                    () -> log.toString(UTF_8).lines().anyMatch(line -> line.contains(event) && line.contains(reason)));
        }
    }
}
