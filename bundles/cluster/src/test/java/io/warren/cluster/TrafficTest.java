package io.warren.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.storage.ByteSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrafficTest {
    /** These tests are not about the failure detector, so a busy machine must not set it off. */
    private static final Map<String, String> PATIENT = Map.of("net_ticktime", "60");

    private Nodes nodes;
    private ClusterLinks a;
    private ClusterLinks b;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        nodes = new Nodes(folder);
        a = nodes.start("a", PATIENT);
        b = nodes.start("b", PATIENT);
        Nodes.link(a, b);
    }

    @AfterEach
    void stop() throws Exception {
        nodes.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "true"})
    void payloadsOfEverySizeArriveWholeAndInOrder(String tls) throws Exception {
        Links c = nodes.start("c", Map.of("cluster.tls", tls, "net_ticktime", "60"));
        Links d = nodes.start("d", Map.of("cluster.tls", tls, "net_ticktime", "60"));
        Nodes.link(c, d);
        Inbox inbox = Inbox.of(d, "t");
        Link link = Inbox.of(c, "t").nextOpened();
        Random random = new Random(1);
        List<byte[]> sent = new ArrayList<>();
        for (int i = 0; i < 2000; i++) {
            byte[] bytes = new byte[i == 1000 ? 5_000_000 : random.nextInt(1 << random.nextInt(i % 50 == 0 ? 20 : 12))];
            random.nextBytes(bytes);
            sent.add(bytes);
            link.send("t", Lane.DATA, Payload.of(bytes));
        }

        assertThat(inbox.nextOpened().peer()).isEqualTo(c.self());
        for (byte[] bytes : sent) {
            assertThat(Arrays.mismatch(inbox.nextMessage(), bytes)).isEqualTo(-1);
        }
    }

    @Test
    void numbersSurviveTheEdgesOfBuffers() throws Exception {
        int count = 50_000;
        Inbox inbox = Inbox.of(b, "t");
        Inbox.of(a, "t").nextOpened().send("t", Lane.BULK, payload(13 * count, sink -> {
            for (int i = 0; i < count; i++) {
                sink.putByte(i);
                sink.putInt(i);
                sink.putLong(-i);
            }
        }));

        ByteBuffer expected = ByteBuffer.allocate(13 * count);
        IntStream.range(0, count).forEach(i -> expected.put((byte) i).putInt(i).putLong(-i));
        inbox.nextOpened();
        assertThat(Arrays.mismatch(inbox.nextMessage(), expected.array())).isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource(Lane.class)
    void whatIsSentOnOpeningArrivesInThatOpeningOnly(Lane lane) throws Exception {
        Inbox inbox = Inbox.of(b, "t");
        for (int round = 0; round < 50; round++) {
            byte[] greeting = {(byte) round};
            Registration registration = a.listen("t", new Receiver() {
                @Override
                public void opened(Link link) {
                    link.send("t", lane, Payload.of(greeting));
                }

                @Override
                public void received(Link link, ByteBuffer payload) {}
            });
            Link link = inbox.nextOpened();
            assertThat(inbox.nextMessage()).isEqualTo(greeting);
            registration.close();
            assertThat(inbox.nextClosed()).isSameAs(link);
            assertThat(link.isOpen()).isFalse();
        }
    }

    @Test
    void trafficOfAnEarlierOpeningIsDropped() throws Exception {
        Inbox sender = Inbox.of(a, "t");
        Registration first = b.listen("t", new Inbox());
        Link stale = sender.nextOpened();
        Inbox second = new Inbox();
        Semaphore listeningAgain = new Semaphore(0);
        stale.send("t", Lane.DATA, payload(1, sink -> {
            listeningAgain.acquireUninterruptibly();
            sink.putByte(1);
        }));
        first.close();
        b.listen("t", second);
        second.nextOpened();
        listeningAgain.release();

        assertThat(sender.nextClosed()).isSameAs(stale);
        Link fresh = sender.nextOpened();
        stale.send("t", Lane.DATA, Payload.of(new byte[] {2}));
        fresh.send("t", Lane.DATA, Payload.of(new byte[] {3}));
        assertThat(second.nextMessage()).containsExactly(3);
    }

    @Test
    void aCallKeepsItsPlaceInTheLane() throws Exception {
        AtomicInteger received = new AtomicInteger();
        b.listen("t", (link, payload) -> received.incrementAndGet());
        b.serve(
                "count",
                (caller, request) ->
                        CompletableFuture.completedFuture((caller.name() + " sent " + received.get()).getBytes(UTF_8)));
        Link link = Inbox.of(a, "t").nextOpened();
        for (int i = 0; i < 100; i++) {
            link.send("t", Lane.DATA, Payload.of(new byte[50_000]));
        }

        assertThat(link.call("count", Lane.DATA, new byte[0]).get()).asString().isEqualTo("a@localhost sent 100");
    }

    @Test
    void aCallFailsWithTheReason() {
        b.serve("refuses", (caller, request) -> {
            throw ReplyCode.NOT_FOUND.because("no such queue");
        });
        b.serve("breaks", (caller, request) -> CompletableFuture.failedFuture(new IllegalStateException("a bug")));
        Link link = a.open().get(0);

        assertThatThrownBy(link.call("refuses", Lane.CONTROL, new byte[0])::get)
                .hasCause(ReplyCode.NOT_FOUND.because("no such queue"));
        assertThatThrownBy(link.call("breaks", Lane.CONTROL, new byte[0])::get)
                .hasCauseInstanceOf(BrokerException.class)
                .hasMessageContainingAll("INTERNAL_ERROR", "a bug");
        assertThatThrownBy(link.call("absent", Lane.CONTROL, new byte[0])::get)
                .hasCause(new UnreachableException("b@localhost does not serve absent now"));
        assertThat(link.isOpen()).isTrue();
    }

    @Test
    void aCallFailsWhenItsLinkCloses() throws Exception {
        b.serve("never", (caller, request) -> new CompletableFuture<>());
        Registration listening = b.listen("t", new Inbox());
        Link whole = a.open().get(0);
        CompletableFuture<byte[]> onTopic = Inbox.of(a, "t").nextOpened().call("never", Lane.DATA, new byte[0]);
        CompletableFuture<byte[]> onWhole = whole.call("never", Lane.DATA, new byte[0]);

        listening.close();
        assertThatThrownBy(onTopic::get).hasCauseInstanceOf(UnreachableException.class);
        assertThat(onWhole).isNotDone();
        b.close();
        assertThatThrownBy(onWhole::get).hasCauseInstanceOf(UnreachableException.class);
        assertThat(whole.call("never", Lane.DATA, new byte[0])).isCompletedExceptionally();
    }

    @Test
    void aReceiverThatThrowsClosesTheLinkAndAnotherFollows() throws Exception {
        b.listen("t", (link, payload) -> {
            throw new IllegalStateException("a bug");
        });
        Inbox inbox = Inbox.of(a, "t");
        Link link = inbox.nextOpened();
        link.send("t", Lane.DATA, Payload.of(new byte[1]));

        assertThat(inbox.nextClosed()).isSameAs(link);
        assertThat(inbox.nextOpened()).isNotSameAs(link);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5})
    void aPayloadOfTheWrongSizeClosesTheLinkAndNeverArrives(int size) throws Exception {
        Inbox inbox = Inbox.of(b, "t");
        Link link = Inbox.of(a, "t").nextOpened();
        Link farEnd = inbox.nextOpened();
        link.send("t", Lane.DATA, payload(size, sink -> sink.putInt(1)));

        assertThat(inbox.nextClosed()).isSameAs(farEnd);
    }

    private static Payload payload(int size, Consumer<ByteSink> content) {
        return new Payload() {
            @Override
            public int size() {
                return size;
            }

            @Override
            public void writeTo(ByteSink sink) {
                content.accept(sink);
            }
        };
    }
}
