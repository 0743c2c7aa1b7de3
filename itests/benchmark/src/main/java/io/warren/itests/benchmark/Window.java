package io.warren.itests.benchmark;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** The measured part of a run. It opens and closes on a sample, so messages and CPU time cover the same span. */
final class Window {
    /** A sample, and the CPU time that each process had used when it was printed. */
    record Reading(Sample sample, Duration brokerCpu, Duration clientCpu) {}

    private final int warmUpSeconds;
    private final int seconds;

    /** The first reading only marks the opening: its messages belong to the warm-up. */
    private final List<Reading> readings = new ArrayList<>();

    Window(int warmUpSeconds, int seconds) {
        this.warmUpSeconds = warmUpSeconds;
        this.seconds = seconds;
    }

    void add(Reading reading) {
        if (Math.round(reading.sample().time()) >= warmUpSeconds) {
            readings.add(reading);
        }
    }

    boolean isFull() {
        return !readings.isEmpty() && Math.round(elapsed()) >= seconds;
    }

    Result result() {
        double consumed = total(Sample::consumeRate);
        if (consumed == 0) {
            throw new IllegalStateException("Nothing was consumed after the warm-up");
        }
        List<Sample> measured = readings.stream().skip(1).map(Reading::sample).toList();
        return new Result(
                total(Sample::publishRate) / elapsed(),
                consumed / elapsed(),
                Latency.median(measured.stream().map(Sample::consumerLatency).toList()),
                Latency.median(measured.stream().map(Sample::confirmLatency).toList()),
                cpuSeconds(Reading::brokerCpu) / consumed * 1e6,
                cpuSeconds(Reading::clientCpu) / consumed * 1e6);
    }

    private double total(ToDoubleFunction<Sample> rate) {
        double messages = 0;
        for (int i = 1; i < readings.size(); i++) {
            Sample sample = readings.get(i).sample();
            messages += rate.applyAsDouble(sample)
                    * (sample.time() - readings.get(i - 1).sample().time());
        }
        return messages;
    }

    private double elapsed() {
        return growth(reading -> reading.sample().time());
    }

    private double cpuSeconds(Function<Reading, Duration> cpu) {
        return growth(reading -> cpu.apply(reading).toNanos() / 1e9);
    }

    private double growth(ToDoubleFunction<Reading> figure) {
        return figure.applyAsDouble(readings.get(readings.size() - 1)) - figure.applyAsDouble(readings.get(0));
    }
}
