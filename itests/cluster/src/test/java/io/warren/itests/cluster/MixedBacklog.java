package io.warren.itests.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Delivery;
import com.rabbitmq.client.GetResponse;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** A queue that begins with persistent and transient messages of several priorities, all above that of later ones. */
final class MixedBacklog {
    private static final int MESSAGES = 60;
    private static final int PRIORITIES = 3;
    private static final int HELD = 3;

    enum Kind {
        DURABLE,
        PRIORITY,
        NOT_DURABLE
    }

    private final String queue;
    private final Deque<String> expected = new ArrayDeque<>();

    /** Declares and fills the queue. */
    MixedBacklog(Channel confirming, String queue, Kind kind)
            throws IOException, InterruptedException, TimeoutException {
        this.queue = queue;
        Map<String, Object> arguments = kind == Kind.PRIORITY ? Map.of("x-max-priority", PRIORITIES) : Map.of();
        confirming.queueDeclare(queue, kind != Kind.NOT_DURABLE, false, false, arguments);
        for (int number = 0; number < MESSAGES; number++) {
            var properties =
                    new BasicProperties.Builder().deliveryMode(1 + number % 2).priority(priority(number));
            confirming.basicPublish(
                    "", queue, properties.build(), Integer.toString(number).getBytes(UTF_8));
        }
        confirming.waitForConfirmsOrDie(ClusterTest.PATIENCE_MILLIS);
        IntStream.range(0, MESSAGES)
                .boxed()
                .sorted(Comparator.comparingInt(number -> kind == Kind.PRIORITY ? -priority(number) : 0))
                .forEach(number -> expected.add(number.toString()));
    }

    String queue() {
        return queue;
    }

    /** Takes what is left of the backlog, which must be whole and in order, and leaves what was published later. */
    List<GetResponse> takeTheRest(Channel channel) throws IOException {
        var taken = new ArrayList<GetResponse>();
        while (!expected.isEmpty()) {
            GetResponse got = channel.basicGet(queue, true);
            assertThat(got).as("message %s of %s", expected.peek(), queue).isNotNull();
            assertThat(ClusterTest.text(got)).as(queue).isEqualTo(expected.remove());
            taken.add(got);
        }
        return taken;
    }

    private static int priority(int number) {
        return 1 + number % PRIORITIES;
    }

    /** A consumer that always has some messages unacknowledged, and must get each one once and in order. */
    final class Holder {
        private final Channel channel;
        private final Inbox inbox;
        private final Deque<Delivery> held = new ArrayDeque<>();

        Holder(Channel channel) throws IOException, InterruptedException {
            this.channel = channel;
            channel.basicQos(HELD);
            inbox = new Inbox(channel, queue, false);
            while (held.size() < HELD) {
                receive();
            }
        }

        /** Acknowledges the oldest message, and receives another. */
        void advance() throws IOException, InterruptedException {
            inbox.ack(held.remove());
            receive();
        }

        void finish() throws IOException {
            assertThat(inbox.wasCancelled()).as("cancelled on %s", queue).isFalse();
            inbox.cancel();
            for (Delivery delivery : held) {
                inbox.ack(delivery);
            }
            assertThat(takeTheRest(channel)).noneMatch(got -> got.getEnvelope().isRedeliver());
        }

        private void receive() throws InterruptedException {
            Delivery delivery = inbox.next();
            assertThat(Inbox.text(delivery)).as(queue).isEqualTo(expected.remove());
            assertThat(delivery.getEnvelope().isRedeliver())
                    .as("redelivered from %s", queue)
                    .isFalse();
            held.add(delivery);
        }
    }
}
