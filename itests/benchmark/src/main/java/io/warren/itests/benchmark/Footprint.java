package io.warren.itests.benchmark;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Command;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** What a node costs before it does any work: seconds from launch to a first connection, and resident megabytes. */
record Footprint(double firstStartSeconds, double restartSeconds, double idleMegabytes) {
    static final Footprint TARGET = new Footprint(4, 4, 250);

    private static final Duration IDLE = Duration.ofSeconds(5);

    /** Takes a broker that has never run. */
    static Footprint measure(Broker broker) throws IOException, TimeoutException, InterruptedException {
        double firstStart = secondsToConnect(broker);
        Thread.sleep(IDLE.toMillis());
        double idle = residentMegabytes(broker);
        broker.stop();
        return new Footprint(firstStart, secondsToConnect(broker), idle);
    }

    static double residentMegabytes(Broker broker) throws IOException {
        String kilobytes = Command.run(new ProcessBuilder("ps", "-o", "rss=", "-p", "" + broker.pid()));
        return Long.parseLong(kilobytes.strip()) / 1024.0;
    }

    static Footprint median(List<Footprint> runs) {
        return new Footprint(
                Median.of(runs, Footprint::firstStartSeconds),
                Median.of(runs, Footprint::restartSeconds),
                Median.of(runs, Footprint::idleMegabytes));
    }

    private static double secondsToConnect(Broker broker) throws IOException, TimeoutException {
        long began = System.nanoTime();
        broker.start();
        broker.connectionFactory().newConnection().close();
        return (System.nanoTime() - began) / 1e9;
    }
}
