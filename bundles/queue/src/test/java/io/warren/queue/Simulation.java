package io.warren.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.api.session.Settlement;
import io.warren.spi.queue.Delivery;
import io.warren.spi.queue.Forwarded;
import io.warren.spi.queue.Getter;
import io.warren.spi.queue.Intake;
import io.warren.spi.queue.Recipient;
import io.warren.spi.queue.Subscriber;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/** One seeded life of a queue under random rules, traffic and faults, checked against a {@link QueueModel}. */
final class Simulation {
    private static final int STEPS = 500;
    private static final int MOST_STEPS_TO_DRAIN = 20_000;
    private static final long ORIGIN = 7;

    enum Storage {
        ONE_COPY,
        REPLICATED,
        SOMETIMES_MIRRORED
    }

    private record Held(Message message, Delivery delivery) {}

    private final Random random;
    private final Storage storage;
    private final QueueDefinition definition;
    private final QueueRules rules;
    private final QueueModel model;
    private final List<Client> consumers = new ArrayList<>();
    private final List<Held> unsettled = new ArrayList<>();
    /** The latest publishes, all of which the queue must know, and whether each was accepted. */
    private final Map<Message, Boolean> resendable = new LinkedHashMap<>();

    private boolean replicated;
    private MemoryLog log;
    private FakeContext context;
    private StockQueue queue;
    private int lastId;
    private int waitingGets;

    Simulation(long seed, Storage storage) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.storage = storage;
        this.replicated = storage == Storage.REPLICATED;
        this.definition = new QueueDefinition("q", replicated || !oneIn(6), false, false, randomArguments());
        this.rules = QueueRules.of(definition.arguments());
        this.model = new QueueModel(rules);
    }

    private FieldTable randomArguments() {
        Map<String, Object> arguments = new TreeMap<>(Map.of(
                "x-max-priority", 1 + random.nextInt(3),
                "x-message-ttl", random.nextInt(200),
                "x-max-length", random.nextInt(12),
                "x-max-length-bytes", random.nextInt(40_000),
                "x-delivery-limit", random.nextInt(3),
                "x-single-active-consumer", true));
        arguments.keySet().removeIf(name -> !oneIn(3));
        arguments.put("x-overflow", pick(List.of("drop-head", "reject-publish", "reject-publish-dlx")));
        if (oneIn(2)) {
            arguments.put("x-dead-letter-exchange", "dead");
        }
        return FieldTable.of(arguments);
    }

    void run() {
        open(0);
        for (int step = 0; step < STEPS; step++) {
            act();
            if (oneIn(2)) {
                flush();
            }
        }
        drain();
    }

    private void act() {
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3, 4 -> publish();
            case 5, 6 -> log.commitNext();
            case 7, 8 -> log.completeRead();
            case 9, 10, 11 -> settleOne(pick(List.of(Settlement.values())));
            case 12 -> answerLetter(!oneIn(3));
            case 13 -> passTime(context.now + random.nextInt(20));
            case 14, 15 -> changeConsumers();
            case 16 -> get();
            case 17 -> model.counted(queue.readyCount());
            case 18 -> changeMemory();
            default -> disturb();
        }
    }

    private void changeMirroring() {
        log.settle(this::flush);
        replicated = !replicated;
        log.setReplicated(replicated);
        if (replicated) {
            model.mirrored();
        } else {
            model.nobodyWaits();
        }
        log.settle(this::flush);
    }

    private void promoteMirrorThatIsBehind() {
        log.openGap(item -> oneIn(3))
                .forEach(item -> model.lost((int) QueuedMessage.read(item).sequence()));
        resendable.clear();
        model.restarted(true, false);
        open(context.now);
    }

    private void disturb() {
        if (storage == Storage.SOMETIMES_MIRRORED && oneIn(3)) {
            if (replicated && oneIn(2)) {
                promoteMirrorThatIsBehind();
            } else {
                changeMirroring();
            }
            return;
        }
        switch (random.nextInt(8)) {
            case 0 -> model.purged(queue.purge());
            case 1, 2 -> crash();
            case 3, 4 -> restart();
            default ->
                resendable.forEach((message, accepted) -> assertThat(
                                queue.publish(message, ORIGIN, QueueModel.idOf(message), 0) == Intake.QUEUED)
                        .as("resend fares as before")
                        .isEqualTo(accepted));
        }
    }

    private void publish() {
        byte[] body = new byte[oneIn(15) ? 15_000 + random.nextInt(20_000) : 4 + random.nextInt(900)];
        Arrays.fill(body, (byte) ++lastId);
        ByteBuffer.wrap(body).putInt(lastId);
        MessageProperties properties = MessageProperties.NONE
                .withPersistence(!oneIn(3))
                .withPriority(random.nextInt(5))
                .withExpiration(oneIn(12) ? String.valueOf(random.nextInt(60)) : null);
        Message message = new Message(Address.of("", "q"), properties, body);
        model.offered(message, replicated || (definition.durable() && properties.isPersistent()), replicated);
        boolean accepted = queue.publish(
                        message,
                        ORIGIN,
                        lastId,
                        resendable.keySet().stream()
                                .mapToInt(QueueModel::idOf)
                                .findFirst()
                                .orElse(lastId))
                == Intake.QUEUED;
        model.answered(message, accepted);
        resendable.put(message, accepted);
    }

    private void get() {
        waitingGets++;
        queue.get(new Fetch());
    }

    private boolean settleOne(Settlement settlement) {
        if (unsettled.isEmpty()) {
            return false;
        }
        Held held = unsettled.remove(random.nextInt(unsettled.size()));
        model.settled(held.message(), settlement);
        queue.settle(held.delivery(), settlement);
        return true;
    }

    private boolean answerLetter(boolean accepted) {
        if (context.forwards.isEmpty()) {
            return false;
        }
        FakeContext.Forward forward = context.forwards.remove(random.nextInt(context.forwards.size()));
        model.letterAnswered(forward.letter(), accepted);
        forward.done().accept(new Forwarded(accepted, Set.of(), false));
        return true;
    }

    private void changeConsumers() {
        if (consumers.isEmpty() || (consumers.size() < 3 && oneIn(4))) {
            subscribe();
        } else if (oneIn(4)) {
            queue.unsubscribe(consumers.remove(random.nextInt(consumers.size())));
        } else {
            pick(consumers).grant(1 + random.nextInt(6));
        }
    }

    private void subscribe() {
        Client consumer = new Client();
        consumers.add(consumer);
        queue.subscribe(consumer);
    }

    private void changeMemory() {
        context.memoryLimit = pick(List.of(0, 1500, 6000, 50_000, 1 << 24));
        context.mayLoad = !oneIn(5);
        queue.shedMemory();
    }

    private void passTime(long until) {
        context.now = Math.max(context.now, until);
        model.timeIs(context.now);
    }

    private void flush() {
        context.wakeAt = FakeContext.NEVER;
        queue.flush();
        if (consumers.stream().allMatch(consumer -> consumer.full)) {
            model.nobodyWaits();
        }
    }

    private void crash() {
        while (!oneIn(3)) {
            log.storeNext();
        }
        model.restarted(true, false);
        open(context.now);
    }

    private void restart() {
        consumers.forEach(queue::unsubscribe);
        while (!unsettled.isEmpty()) {
            settleOne(Settlement.RELEASE);
        }
        AtomicInteger closed = new AtomicInteger();
        queue.close(closed::incrementAndGet);
        while (log.commitNext()) {
            log.completeRead();
        }
        assertThat(closed).as("times closed").hasValue(1);
        model.restarted(false, !context.forwards.isEmpty());
        open(context.now);
    }

    private void open(long now) {
        if (log == null || !(definition.durable() || replicated)) {
            log = new MemoryLog(replicated);
            model.emptied();
        }
        // A new queue may well take what the last one refused.
        resendable.values().removeIf(accepted -> !accepted);
        if (!resendable.keySet().stream().allMatch(model::isSafe)) {
            resendable.clear();
        }
        consumers.clear();
        unsettled.clear();
        waitingGets = 0;
        context = new FakeContext(log, model, now);
        queue = new StockQueue(definition, context);
        log.lead(queue);
        while (!context.ready) {
            assertThat(log.completeRead()).as("a read that recovery waits for").isTrue();
        }
        changeMemory();
    }

    /** Flushes only after an event or when asked to, so that a queue that forgets to ask is seen to hang. */
    private void drain() {
        context.mayLoad = true;
        subscribe();
        consumers.forEach(consumer -> consumer.grant(MOST_STEPS_TO_DRAIN));
        int steps = 0;
        do {
            assertThat(steps++).as("steps to drain").isLessThan(MOST_STEPS_TO_DRAIN);
            flush();
        } while (log.commitNext()
                || log.completeRead()
                || answerLetter(true)
                || settleOne(Settlement.ACKNOWLEDGE)
                || wake());
        model.drained();
        assertThat(waitingGets).as("unanswered gets").isZero();
        assertThat(context.held).as("memory held").isZero();
        assertThat(log.committedItems()).as("items left in the log").isEmpty();
        assertThat(queue.readyCount()).as("ready messages").isZero();
    }

    private boolean wake() {
        boolean asked = context.wakeAt != FakeContext.NEVER;
        if (asked) {
            passTime(context.wakeAt);
        }
        return asked;
    }

    private boolean oneIn(int odds) {
        return random.nextInt(odds) == 0;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public String toString() {
        return definition.toString();
    }

    private abstract class Taker implements Recipient {
        private final boolean autoAck = oneIn(4);

        @Override
        public boolean autoAck() {
            return autoAck;
        }

        @Override
        public void deliver(Message message, boolean redelivered, Delivery delivery) {
            model.delivered(message, redelivered);
            if (replicated) {
                assertThat(log.committedItems()
                                .anyMatch(item -> QueuedMessage.read(item).sequence() == QueueModel.idOf(message)))
                        .as("delivered message is committed")
                        .isTrue();
            }
            assertThat(delivery == null).isEqualTo(autoAck);
            if (autoAck) {
                model.settled(message, Settlement.ACKNOWLEDGE);
            } else {
                unsettled.add(new Held(message, delivery));
            }
        }
    }

    private final class Fetch extends Taker implements Getter {
        @Override
        public void remaining(long count) {
            waitingGets--;
            model.counted(count + 1);
        }

        @Override
        public void empty() {
            waitingGets--;
            model.counted(0);
        }
    }

    private final class Client extends Taker implements Subscriber {
        private final long priority = random.nextInt(2);
        private int credit = random.nextInt(4);
        private boolean full;

        void grant(int more) {
            credit += more;
            if (full) {
                full = false;
                queue.resume(this);
            }
        }

        @Override
        public long priority() {
            return priority;
        }

        @Override
        public boolean claim() {
            assertThat(full).as("asked again before it resumed").isFalse();
            assertThat(consumers.indexOf(this))
                    .as("place of the consumer that is served")
                    .isBetween(0, rules.singleActiveConsumer() ? 0 : consumers.size());
            full = credit == 0;
            credit = Math.max(0, credit - 1);
            return !full;
        }
    }
}
