package io.warren.spi.post;

import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.Decoder;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Takes what the links receive on one topic to the workers of the replicas. Thread-safe. */
public final class Post implements Receiver {
    private final Protocol protocol;
    private final int turns;
    private final Map<UUID, Office> officesByLog = new ConcurrentHashMap<>();

    /** Guarded by this, as is {@link #openLinks}, so that a new office hears of each link exactly once. */
    private final Map<Worker, Office> offices = new LinkedHashMap<>();

    private final Map<UUID, Link> openLinks = new LinkedHashMap<>();

    /** @param turns how many steps of transfers each worker may have under way */
    public Post(Protocol protocol, int turns) {
        this.protocol = protocol;
        this.turns = turns;
    }

    public synchronized Office officeOf(Worker worker) {
        return offices.computeIfAbsent(worker, unused -> new Office(this, worker, turns, openLinks.values()));
    }

    @Override
    public synchronized void opened(Link link) {
        openLinks.put(link.peer().id(), link);
        offices.forEach((worker, office) -> worker.execute(() -> office.linked(link)));
    }

    @Override
    public synchronized void closed(Link link) {
        openLinks.remove(link.peer().id());
        offices.forEach((worker, office) -> worker.execute(() -> office.lost(link)));
    }

    @Override
    public void received(Link link, ByteBuffer payload) {
        byte format = payload.get();
        if (format != protocol.format()) {
            throw new IllegalArgumentException("a message about " + protocol.topic() + " has format " + format
                    + ", and this release reads " + protocol.format());
        }
        UUID sender = link.peer().id();
        Map<Worker, List<Runnable>> deliveries = new LinkedHashMap<>(4);
        while (payload.hasRemaining()) {
            UUID log = new UUID(payload.getLong(), payload.getLong());
            int length = payload.getInt();
            Objects.checkFromIndexSize(payload.position(), length, payload.limit());
            byte[] bytes = new byte[length];
            payload.get(bytes);
            Decoder letter = new Decoder(bytes);
            Office office = officesByLog.get(log);
            if (office != null) {
                deliveries
                        .computeIfAbsent(office.worker(), unused -> new ArrayList<>())
                        .add(() -> office.deliver(log, sender, letter));
            } else {
                Optional.ofNullable(protocol.answerAbsent(log, sender, letter))
                        .ifPresent(
                                answer -> link.send(protocol.topic(), answer.lane(), new Parcel(format).add(answer)));
            }
        }
        deliveries.forEach((worker, tasks) -> worker.execute(() -> tasks.forEach(Runnable::run)));
    }

    Protocol protocol() {
        return protocol;
    }

    void direct(UUID log, Office office) {
        officesByLog.put(log, office);
    }

    void forget(UUID log) {
        officesByLog.remove(log);
    }
}
