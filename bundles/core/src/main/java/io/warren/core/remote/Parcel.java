package io.warren.core.remote;

import io.warren.spi.cluster.Payload;
import io.warren.spi.storage.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * What one shard has for one node after a batch, in runs that each belong to one call.
 *
 * <pre>
 * u8 version | for each run: u128 queue, u64 call, its signals, u8 zero
 * </pre>
 */
final class Parcel implements Payload {
    private static final int VERSION = 1;
    private static final int END_OF_RUN = 0;
    private static final int RUN_OVERHEAD_BYTES = 3 * Long.BYTES + 1;

    record Run(UUID queue, long call, List<Signal> signals) {}

    private final List<Run> runs = new ArrayList<>();
    private int size = 1;

    void add(UUID queue, long call, Signal signal) {
        Run run = runs.isEmpty() ? null : runs.get(runs.size() - 1);
        if (run == null || run.call() != call || !run.queue().equals(queue)) {
            run = new Run(queue, call, new ArrayList<>());
            runs.add(run);
            size += RUN_OVERHEAD_BYTES;
        }
        run.signals().add(signal);
        size += signal.size();
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void writeTo(ByteSink sink) {
        sink.putByte(VERSION);
        for (Run run : runs) {
            sink.putLong(run.queue().getMostSignificantBits());
            sink.putLong(run.queue().getLeastSignificantBits());
            sink.putLong(run.call());
            for (Signal signal : run.signals()) {
                signal.writeTo(sink);
            }
            sink.putByte(END_OF_RUN);
        }
    }

    static List<Run> read(ByteBuffer in) {
        int version = in.get();
        if (version != VERSION) {
            throw new IllegalArgumentException("a later release sent signals in format " + version);
        }
        List<Run> runs = new ArrayList<>();
        while (in.hasRemaining()) {
            Run run = new Run(new UUID(in.getLong(), in.getLong()), in.getLong(), new ArrayList<>());
            for (int code = in.get(); code != END_OF_RUN; code = in.get()) {
                run.signals().add(SignalReader.read(code, in));
            }
            runs.add(run);
        }
        return runs;
    }
}
