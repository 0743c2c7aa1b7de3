package io.warren.itests.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Times calls that may take anything from a millisecond to for ever. */
record Stopwatch(Duration limit) {
    /** A call is not repeated once it has had this much time in all. */
    private static final double ENOUGH_SECONDS = 20;

    /** Makes the call up to {@code times} times. Each answer is checked after the clock has stopped. */
    <T> Timing time(int times, Callable<T> call, Consumer<T> check) throws ExecutionException, InterruptedException {
        var calls = new ArrayList<Double>();
        double spent = 0;
        while (calls.size() < times && spent < ENOUGH_SECONDS) {
            var task = new FutureTask<>(call);
            var caller = new Thread(task, "timed-call");
            caller.setDaemon(true);
            long began = System.nanoTime();
            caller.start();
            try {
                T answer = task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
                double seconds = (System.nanoTime() - began) / 1e9;
                check.accept(answer);
                calls.add(seconds);
                spent += seconds;
            } catch (TimeoutException e) {
                task.cancel(true);
                calls.add(limit.toNanos() / 1e9);
                return Timing.of(calls, true);
            }
        }
        return Timing.of(calls, false);
    }
}
