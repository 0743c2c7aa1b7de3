package io.warren.core.remote;

import io.warren.core.shard.Shard;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Receiver;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Decodes what other nodes say about queues, on the link's thread, and passes it to each queue's shard. Thread-safe. */
public final class Dispatcher implements Receiver {
    public static final String TOPIC = "queues";

    private final List<Switchboard> boards;
    private final Map<UUID, Switchboard> boardsByQueue = new ConcurrentHashMap<>();

    public Dispatcher(List<Shard> shards) {
        this.boards = shards.stream().map(Switchboard::new).toList();
    }

    public Switchboard boardOf(Shard shard) {
        return boards.get(shard.index());
    }

    /** On the queue's shard. */
    public void add(UUID queue, Switchboard board, Party party) {
        board.add(queue, party);
        boardsByQueue.put(queue, board);
    }

    /** On the queue's shard. */
    public void remove(UUID queue) {
        Optional.ofNullable(boardsByQueue.remove(queue)).ifPresent(board -> board.remove(queue));
    }

    @Override
    public void opened(Link link) {
        boards.forEach(board -> board.shard().execute(() -> board.opened(link)));
    }

    @Override
    public void received(Link link, ByteBuffer payload) {
        Parcel.read(payload).stream()
                .collect(Collectors.groupingBy(run -> boardsByQueue.getOrDefault(run.queue(), boards.get(0))))
                .forEach((board, runs) -> board.shard().execute(() -> runs.forEach(run -> board.receive(link, run))));
    }

    @Override
    public void closed(Link link) {
        boards.forEach(board -> board.shard().execute(() -> board.closed(link)));
    }
}
