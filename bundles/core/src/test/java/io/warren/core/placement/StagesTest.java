package io.warren.core.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StagesTest {
    @Test
    void onlySoManyRunAtOnceAndALongLineOfQuickOnesNeedsNoStack() {
        CompletableFuture<Integer> gate = new CompletableFuture<>();
        List<Integer> items = IntStream.range(0, 100_000).boxed().toList();
        List<Integer> started = new ArrayList<>();

        CompletableFuture<List<Integer>> all = Stages.each(items, 2, item -> {
            started.add(item);
            return gate.thenApply(open -> item);
        });

        assertThat(started).containsExactly(0, 1);
        gate.complete(0);
        assertThat(all).isCompletedWithValue(items);
    }
}
