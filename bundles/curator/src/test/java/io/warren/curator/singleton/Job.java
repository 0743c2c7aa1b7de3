package io.warren.curator.singleton;

import io.warren.api.cluster.ClusterSingleton;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A singleton that notes its starts and stops in a diary, which several may share. */
public class Job implements ClusterSingleton {
    private final String label;
    private final List<String> diary;
    private final List<Long> tokens = new CopyOnWriteArrayList<>();
    private volatile boolean running;

    public Job(String label, List<String> diary) {
        this.label = label;
        this.diary = diary;
    }

    @Override
    public String name() {
        return "job";
    }

    @Override
    public void start(long fencingToken) {
        diary.add(label + " starts");
        tokens.add(fencingToken);
        running = true;
    }

    @Override
    public void stop() {
        diary.add(label + " stops");
        running = false;
    }

    public boolean isRunning() {
        return running;
    }

    public long token() {
        return tokens.get(tokens.size() - 1);
    }
}
