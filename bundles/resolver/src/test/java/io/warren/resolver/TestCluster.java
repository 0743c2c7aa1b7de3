package io.warren.resolver;

import io.warren.api.message.FieldTable;
import io.warren.api.status.PartitionEvent;
import io.warren.api.status.StrategyInfo;
import io.warren.spi.cluster.Cluster;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.Responder;
import io.warren.spi.config.Settings;
import io.warren.spi.election.Lease;
import io.warren.spi.resolver.Governed;
import io.warren.spi.resolver.Ruling;
import io.warren.spi.storage.BufferSink;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Resolvers on their real threads, with links, members and facts in memory. A cut affects only the links. */
final class TestCluster implements AutoCloseable {
    private static final List<TestStrategy> SHIPPED =
            List.of(TestStrategy.ALL_SERVE, TestStrategy.ALL_DOWN, TestStrategy.BY_LEASE);

    volatile Lease lease = (side, members) -> true;

    private final UUID id = UUID.randomUUID();
    private final List<TestNode> running = new CopyOnWriteArrayList<>();
    private final List<Member> members = new CopyOnWriteArrayList<>();
    private final Map<String, FieldTable> facts = new ConcurrentHashMap<>();
    private final Map<List<TestNode>, Wire> wires = new HashMap<>();

    /** The nodes are linked, and have yet to be admitted. */
    List<TestNode> form(Map<String, String> settings, String... names) {
        Stream.of(names).forEach(this::enter);
        List<TestNode> nodes =
                Stream.of(names).map(name -> start(name, settings)).toList();
        mend();
        return nodes;
    }

    void enter(String name) {
        Peer peer = new Peer(UUID.randomUUID(), name, InetSocketAddress.createUnresolved(name, 1));
        members.add(new Member(peer, members.size(), "", true, false));
        wakeAll();
    }

    void forget(TestNode node) {
        members.removeIf(member -> member.peer().equals(node.peer));
        wakeAll();
    }

    /** It has no links yet. */
    TestNode start(String name, Map<String, String> settings) {
        TestNode node = new TestNode(membership().find(name).orElseThrow().peer(), settings);
        running.add(node);
        node.governor.start();
        node.governor.govern(node);
        return node;
    }

    void kill(TestNode node) {
        node.governor.close();
        running.remove(node);
        isolate(node);
    }

    synchronized void isolate(TestNode node) {
        wires.values().removeIf(wire -> {
            boolean cut = wire.from == node || wire.to == node;
            if (cut) {
                wire.from.receiver.closed(wire);
            }
            return cut;
        });
    }

    synchronized void mend() {
        for (TestNode from : running) {
            for (TestNode to : running) {
                if (from != to && !wires.containsKey(List.of(from, to))) {
                    Wire wire = new Wire(from, to);
                    wires.put(List.of(from, to), wire);
                    from.receiver.opened(wire);
                }
            }
        }
    }

    @Override
    public void close() {
        running.forEach(node -> node.governor.close());
    }

    private Membership membership() {
        return new Membership(id, List.copyOf(members), null);
    }

    private void wakeAll() {
        running.forEach(node -> node.governor.reconsider());
    }

    /** An interface of which only these methods are used. */
    private static <T> T partial(Class<T> type, Map<String, Function<Object[], Object>> methods) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> methods.get(method.getName()).apply(arguments)));
    }

    final class TestNode implements Governed, Installer {
        final Shelf shelf = new Shelf(this);
        final NodeGovernor governor;
        final List<String> objections = new CopyOnWriteArrayList<>();
        volatile String failure;

        private final Peer peer;
        private final Set<String> installed = ConcurrentHashMap.newKeySet();
        private volatile Progress progress = Progress.CAUGHT_UP;
        private volatile String objection = "it is starting";
        private Receiver receiver;
        private Responder responder;

        TestNode(Peer peer, Map<String, String> settings) {
            this.peer = peer;
            Registration nothing = () -> {};
            Links links = partial(
                    Links.class,
                    Map.of(
                            "self", none -> peer,
                            "listen",
                                    arguments -> {
                                        receiver = (Receiver) arguments[1];
                                        return nothing;
                                    },
                            "serve",
                                    arguments -> {
                                        responder = (Responder) arguments[1];
                                        return nothing;
                                    }));
            Cluster cluster =
                    partial(Cluster.class, Map.of("membership", none -> membership(), "watch", any -> nothing));
            shelf.add(TestStrategy.DEFAULT, "1");
            governor = new NodeGovernor(new Surroundings(
                    Settings.of(settings),
                    links,
                    cluster,
                    (side, all) -> lease.acquire(side, all),
                    shelf,
                    reason -> failure = reason));
        }

        UUID id() {
            return peer.id();
        }

        boolean serves() {
            return objection == null;
        }

        StrategyInfo active() {
            return governor.strategies().stream()
                    .filter(StrategyInfo::active)
                    .findAny()
                    .orElseThrow();
        }

        String history() {
            return governor.history().stream().map(PartitionEvent::text).collect(Collectors.joining("\n"));
        }

        void deploy(TestStrategy strategy, String version) {
            shelf.add(strategy, version);
            governor.reconsider();
        }

        void remove(TestStrategy strategy) {
            shelf.remove(strategy);
            governor.reconsider();
        }

        @Override
        public Progress progress() {
            return progress;
        }

        @Override
        public int connections() {
            return 0;
        }

        @Override
        public FieldTable fact(String name) {
            return facts.getOrDefault(name, FieldTable.EMPTY);
        }

        @Override
        public CompletionStage<Boolean> commit(String name, FieldTable expected, FieldTable next) {
            facts.putIfAbsent(name, FieldTable.EMPTY);
            boolean done = facts.replace(name, expected, next);
            wakeAll();
            return CompletableFuture.completedFuture(done);
        }

        /** Only objections to a node that has been admitted are listed. */
        @Override
        public void obey(Ruling ruling) {
            if (ruling.objection() == null) {
                progress = Progress.ADMITTED;
                governor.reconsider();
            } else if (progress == Progress.ADMITTED) {
                objections.add(ruling.objection());
            }
            objection = ruling.objection();
        }

        @Override
        public Set<String> shipped() {
            return SHIPPED.stream().map(TestStrategy::name).collect(Collectors.toSet());
        }

        @Override
        public void install(String name) {
            installed.add(name);
            SHIPPED.stream()
                    .filter(strategy -> strategy.name().equals(name))
                    .forEach(strategy -> deploy(strategy, "1"));
        }

        @Override
        public boolean hasInstalled(String name) {
            return installed.contains(name);
        }
    }

    private final class Wire implements Link {
        final TestNode from;
        final TestNode to;

        Wire(TestNode from, TestNode to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public Peer peer() {
            return to.peer;
        }

        @Override
        public boolean isOpen() {
            synchronized (TestCluster.this) {
                return wires.containsValue(this);
            }
        }

        @Override
        public void send(String topic, Lane lane, Payload payload) {
            ByteBuffer bytes = ByteBuffer.allocate(payload.size());
            payload.writeTo(new BufferSink(bytes));
            synchronized (TestCluster.this) {
                if (isOpen()) {
                    to.receiver.received(wires.get(List.of(to, from)), bytes.flip());
                }
            }
        }

        @Override
        public CompletableFuture<byte[]> call(String topic, Lane lane, byte[] request) {
            return to.responder.answer(from.peer, request).toCompletableFuture();
        }
    }
}
