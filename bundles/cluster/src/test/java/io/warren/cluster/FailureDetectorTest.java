package io.warren.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.journal.Journal;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureDetectorTest {
    private Nodes nodes;

    @BeforeEach
    void start(@TempDir Path folder) {
        nodes = new Nodes(folder);
    }

    @AfterEach
    void stop() throws Exception {
        nodes.close();
    }

    @Test
    void aStoppedPeerIsNoticedWithoutWaitingAndLinkedAgainWhenItReturns() throws Exception {
        Journal disk = nodes.disk();
        Settings settings = Nodes.settings("b", Nodes.freePort(), Map.of("net_ticktime", "3600"));
        Links a = nodes.start("a", Map.of("net_ticktime", "3600"));
        ClusterLinks b = nodes.start(disk, settings);
        Nodes.link(a, b);

        b.close();
        Nodes.awaitLinks(0, a);
        Links returned = nodes.start(disk, settings);

        assertThat(returned.self()).isEqualTo(b.self());
        Nodes.link(a, returned);
    }

    @Test
    void aSilentCutClosesBothEndsAndIsRelayedUntilItHeals() throws Exception {
        Links a = nodes.start("a");
        Links b = nodes.start("b");
        Links c = nodes.start("c");
        List<Relay> relays = linkThroughRelays(a, b, c);
        UUID idA = a.self().id();
        UUID idB = b.self().id();
        UUID idC = c.self().id();

        relays.forEach(Relay::cut);
        Nodes.awaitLinks(1, a, b);
        Nodes.eventually(
                () -> c.reachability().equals(Map.of(idA, Set.of(idC), idB, Set.of(idC), idC, Set.of(idA, idB))));
        assertThat(a.reachability()).isEqualTo(Map.of(idA, Set.of(idC), idC, Set.of(idA, idB)));

        Nodes.eventually(() -> relays.stream().anyMatch(relay -> relay.pipes().size() > 10));
        long healed = System.nanoTime();
        relays.forEach(Relay::heal);
        Nodes.awaitLinks(2, a, b);
        assertThat(Duration.ofNanos(System.nanoTime() - healed))
                .as("dials that were lost in the cut are not waited for")
                .isLessThan(Connection.HANDSHAKE_LIMIT.dividedBy(2));
    }

    @Test
    void oneSilentDirectionOfOneLaneClosesBothEnds() throws Exception {
        Links a = nodes.start("a");
        Links b = nodes.start("b");
        List<Relay> relays = linkThroughRelays(a, b);
        Link atA = a.open().get(0);
        Link atB = b.open().get(0);
        Supplier<List<Relay.Pipe>> pipes =
                () -> relays.stream().flatMap(relay -> relay.pipes().stream()).toList();
        Nodes.eventually(() -> pipes.get().size() == 6);

        pipes.get().get(5).silence();

        Nodes.eventually(() -> !atA.isOpen() && !atB.isOpen());
        Nodes.awaitLinks(1, a, b);
    }

    @Test
    void aLaneThatIsBusyWithOnePayloadIsNotSilentAndHoldsUpNoOther() throws Exception {
        Links a = nodes.start("a");
        Links b = nodes.start("b");
        linkThroughRelays(a, b).forEach(relay -> relay.pauseAfterEachRead(10));
        b.serve("echo", (caller, request) -> CompletableFuture.completedFuture(request));
        Inbox inbox = Inbox.of(b, "t");
        Link link = Inbox.of(a, "t").nextOpened();
        inbox.nextOpened();

        // At 64 KiB in 10 ms, this takes twice as long as a lane may be silent.
        link.send("t", Lane.BULK, Payload.of(new byte[13_000_000]));

        assertThat(link.call("echo", Lane.CONTROL, new byte[] {1}).get()).containsExactly(1);
        assertThat(inbox.isEmpty()).isTrue();
        assertThat(inbox.nextMessage()).hasSize(13_000_000);
        assertThat(link.isOpen()).isTrue();
    }

    @Test
    void aNodeThatWasPausedBlamesNobody() throws Exception {
        Links paused = nodes.start("a");
        Links patient = nodes.start("b", Map.of("net_ticktime", "3"));
        Nodes.link(paused, patient);
        paused.serve("pause", (caller, request) -> {
            new CompletableFuture<>()
                    .completeOnTimeout("", 1500, TimeUnit.MILLISECONDS)
                    .join();
            return CompletableFuture.completedFuture(request);
        });
        paused.serve("echo", (caller, request) -> CompletableFuture.completedFuture(request));
        Link link = patient.open().get(0);

        link.call("pause", Lane.DATA, new byte[0]).get();

        assertThat(link.call("echo", Lane.DATA, new byte[] {1}).get()).containsExactly(1);
    }

    /** Only the first two nodes reach each other through relays. */
    private List<Relay> linkThroughRelays(Links... all) throws IOException {
        List<Relay> relays = List.of(nodes.keep(new Relay(all[0].self())), nodes.keep(new Relay(all[1].self())));
        for (int i = 0; i < all.length; i++) {
            List<Peer> members = new ArrayList<>(Stream.of(all).map(Links::self).toList());
            if (i < 2) {
                members.set(1 - i, relays.get(1 - i).peer());
            }
            all[i].connect(Nodes.CLUSTER, members);
        }
        Nodes.awaitLinks(all.length - 1, all);
        return relays;
    }
}
