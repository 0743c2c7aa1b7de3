package io.warren.itests.protocol.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.rabbitmq.client.AMQP.BasicProperties;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.awaitility.core.ConditionFactory;

/** Values and waits that most tests need. */
public final class Fixtures {
    /** How long anything that must happen may take. */
    public static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 20));

    /** How long a test watches for something that must not happen. */
    public static final Duration QUIET = Duration.ofMillis(200);

    private static final AtomicInteger NAMES = new AtomicInteger();

    private Fixtures() {}

    /** A name that no other test uses. */
    public static String unique(String prefix) {
        return prefix + "-" + NAMES.incrementAndGet();
    }

    public static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }

    public static byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }

    /** Bodies that count from "0". */
    public static String[] numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toArray(String[]::new);
    }

    public static BasicProperties.Builder properties() {
        return new BasicProperties.Builder();
    }

    public static BasicProperties.Builder persistent() {
        return properties().deliveryMode(2);
    }

    public static BasicProperties.Builder headers(Map<String, Object> headers) {
        return properties().headers(headers);
    }

    public static BasicProperties.Builder expiring(long millis) {
        return properties().expiration(Long.toString(millis));
    }

    public static ConditionFactory eventually() {
        return await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }
}
