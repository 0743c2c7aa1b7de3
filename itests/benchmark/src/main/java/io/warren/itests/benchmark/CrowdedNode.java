package io.warren.itests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerBuilder;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Command;
import io.warren.itests.harness.Http;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Fills a running node with durable queues of one message each, and times every {@link Operation} on it. */
final class CrowdedNode {
    private static final String PREFIX = "crowd.";
    private static final String COLUMNS = "/api/queues?columns=name,messages";
    private static final String READY_METRIC = "rabbitmq_queue_messages_ready";
    private static final int PAGE_SIZE = 100;
    private static final int CALLS = 3;

    private final Broker broker;
    private final List<String> queues;
    private final Duration limit;
    private final Http management;
    private final Http metrics;

    CrowdedNode(Broker broker, int queueCount, Duration limit) {
        this.broker = broker;
        this.queues = IntStream.range(0, queueCount).mapToObj(i -> PREFIX + i).toList();
        this.limit = limit;
        this.management = broker.management().withTimeout(beyond(limit));
        this.metrics = broker.metrics().withTimeout(beyond(limit));
    }

    /** A broker with HTTP. RabbitMQ would hang up on a request that it takes over a minute to answer. */
    static BrokerBuilder builder(BrokerKind kind, Duration limit) {
        BrokerBuilder builder = kind.builder().withHttp();
        if (kind == BrokerKind.RABBITMQ) {
            for (String listener : List.of("management", "prometheus")) {
                builder.set(listener + ".tcp.idle_timeout", beyond(limit).toMillis());
                builder.set(listener + ".tcp.inactivity_timeout", beyond(limit).toMillis());
            }
        }
        return builder;
    }

    /** Stops at an operation that reaches the limit, as the work that it leaves running would slow the rest. */
    Map<Operation, Timing> measure() throws IOException, TimeoutException, ExecutionException, InterruptedException {
        var timings = new EnumMap<Operation, Timing>(Operation.class);
        management.get("/api/whoami").ok(); // so that loading this client's classes is not timed
        for (Operation operation : Operation.values()) {
            Timing timing = time(operation);
            timings.put(operation, timing);
            System.err.println("  " + operation.label() + ": " + Report.milliseconds(timing) + " ms");
            if (timing.cutOff()) {
                break;
            }
            if (operation == Operation.IMPORT) {
                fill();
            }
        }
        return timings;
    }

    private Timing time(Operation operation)
            throws IOException, TimeoutException, ExecutionException, InterruptedException {
        int all = queues.size();
        return switch (operation) {
            case IMPORT -> {
                String definitions = definitions();
                yield time(
                        operation,
                        () -> management.post("/api/definitions", definitions).ok(),
                        answer -> management.get(COLUMNS).ok().json().size(),
                        all);
            }
            case CTL -> time(operation, () -> ctl("list_vhosts"), out -> linesStarting("/", out), 1);
            case LIST ->
                time(operation, () -> management.get("/api/queues").ok(), answer -> filled(answer.json()), all);
            case LIST_PAGE ->
                time(
                        operation,
                        () -> management
                                .get("/api/queues?page=1&page_size=" + PAGE_SIZE)
                                .ok(),
                        answer -> filled(answer.json().path("items")),
                        Math.min(all, PAGE_SIZE));
            case LIST_COLUMNS ->
                time(operation, () -> management.get(COLUMNS).ok(), answer -> filled(answer.json()), all);
            case CTL_LIST ->
                time(operation, () -> ctl("list_queues", "name", "messages"), out -> linesStarting(PREFIX, out), all);
            case SCRAPE ->
                time(
                        operation,
                        () -> metrics.get("/metrics").ok(),
                        answer -> linesStarting(READY_METRIC + " " + all, answer.body()),
                        1);
            case POLICY -> timePolicy();
            case SCRAPE_PER_OBJECT ->
                time(
                        operation,
                        () -> metrics.get("/metrics/per-object").ok(),
                        answer -> answer.body()
                                .lines()
                                .filter(line -> line.startsWith(READY_METRIC + "{") && line.contains(PREFIX))
                                .count(),
                        all);
        };
    }

    /** A quick answer counts only if it is whole: it must hold the expected number of whatever is counted. */
    private <T> Timing time(Operation operation, Callable<T> call, ToLongFunction<T> count, int expected)
            throws ExecutionException, InterruptedException {
        return new Stopwatch(limit).time(operation.isRepeatable() ? CALLS : 1, call, answer -> {
            long found = count.applyAsLong(answer);
            if (found != expected) {
                throw new IllegalStateException(operation.label() + ": found " + found + " of " + expected);
            }
        });
    }

    /** The policy makes each queue dead-letter its message, which shows it in force without polling or statistics. */
    private Timing timePolicy() throws IOException, TimeoutException, ExecutionException, InterruptedException {
        Connection connection = broker.connectionFactory().newConnection();
        try {
            Channel channel = connection.createChannel();
            String sink = channel.queueDeclare().getQueue();
            channel.queueBind(sink, "amq.fanout", "");
            Set<String> obeyed = ConcurrentHashMap.newKeySet();
            var outstanding = new CountDownLatch(queues.size());
            channel.basicConsume(
                    sink,
                    true,
                    (tag, delivery) -> {
                        obeyed.add(new String(delivery.getBody(), UTF_8));
                        outstanding.countDown();
                    },
                    tag -> {});
            Map<String, Object> policy = Map.of(
                    "pattern", "^crowd\\.",
                    "apply-to", "queues",
                    "definition", Map.of("max-length", 0, "dead-letter-exchange", "amq.fanout"));
            Callable<Set<String>> change = () -> {
                management.put("/api/policies/%2F/crowd", policy).ok();
                outstanding.await();
                return obeyed;
            };
            return time(Operation.POLICY, change, Set::size, queues.size());
        } finally {
            connection.abort((int) limit.toMillis());
        }
    }

    private String definitions() {
        return queues.stream().map("""
                        {"vhost":"/","name":"%s","durable":true,"auto_delete":false,"arguments":{}}"""::formatted).collect(joining(",", "{\"queues\":[", "]}"));
    }

    /** Gives each queue a message that names it, and waits for the statistics, which RabbitMQ gathers on a timer. */
    private void fill() throws IOException, TimeoutException, InterruptedException {
        try (Connection connection = broker.connectionFactory().newConnection()) {
            Channel channel = connection.createChannel();
            channel.confirmSelect();
            for (String queue : queues) {
                channel.basicPublish("", queue, null, queue.getBytes(UTF_8));
            }
            channel.waitForConfirmsOrDie(limit.toMillis());
        }
        Instant deadline = Instant.now().plus(limit);
        while (filled(management.get(COLUMNS).ok().json()) < queues.size()) {
            if (Instant.now().isAfter(deadline)) {
                throw new TimeoutException("The statistics never showed a message in every queue");
            }
            Thread.sleep(1000);
        }
    }

    private String ctl(String... arguments) throws IOException {
        Command.Result result = Command.attempt(broker.ctlCommand(arguments), beyond(limit));
        if (result.exitCode() != 0) {
            throw new IOException("ctl " + arguments[0] + " failed: " + result.err());
        }
        return result.out();
    }

    private static long filled(JsonNode listed) {
        return listed.valueStream()
                .filter(queue -> queue.path("messages").asInt() == 1)
                .count();
    }

    private static long linesStarting(String prefix, String text) {
        return text.lines().filter(line -> line.startsWith(prefix)).count();
    }

    /** Other timeouts are longer than the limit, so that it is the stopwatch that ends a slow call. */
    private static Duration beyond(Duration limit) {
        return limit.plusSeconds(5);
    }
}
