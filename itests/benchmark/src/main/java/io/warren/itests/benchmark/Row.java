package io.warren.itests.benchmark;

import io.warren.itests.harness.Broker;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;

/**
 * One workload.
 *
 * @param flags PerfTest's arguments, separated by spaces
 * @param clustered whether it runs on three nodes, with its clients on the first
 * @param target what Warren has to reach; a row of one node that has one runs by default
 */
record Row(String name, String workload, String flags, boolean clustered, Setup setup, Optional<Target> target) {
    /** What has to exist on the broker before PerfTest starts. */
    interface Setup {
        void prepare(Broker broker) throws IOException, TimeoutException;
    }

    /** At least {@code rateFactor} times RabbitMQ's rate, on at most 1/{@code cpuDivisor} of its CPU per message. */
    record Target(double rateFactor, double cpuDivisor) {}

    static Row row(String name, String workload, String flags) {
        return new Row(name, workload, flags, false, broker -> {}, Optional.empty());
    }

    Row after(Setup declarations) {
        return new Row(name, workload, flags, clustered, declarations, target);
    }

    Row onThreeNodes() {
        return new Row(name, workload, flags, true, setup, target);
    }

    Row aimingAt(double rateFactor, double cpuDivisor) {
        return new Row(name, workload, flags, clustered, setup, Optional.of(new Target(rateFactor, cpuDivisor)));
    }

    List<String> arguments() {
        return List.of(flags.split(" "));
    }
}
