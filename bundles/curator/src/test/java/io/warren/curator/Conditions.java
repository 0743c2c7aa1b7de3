package io.warren.curator;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.function.BooleanSupplier;

public final class Conditions {
    private Conditions() {}

    public static void eventually(BooleanSupplier condition) {
        await().pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(30))
                .until(condition::getAsBoolean);
    }
}
