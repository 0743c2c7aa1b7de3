package io.warren.core.session;

import io.warren.core.host.Reply;
import io.warren.core.shard.Shard;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A connection's way to one shard. What a turn produces travels as one parcel. Used on the connection's thread alone. */
final class Uplink {
    private final Shard shard;
    private final Downlink downlink;
    private List<Runnable> parcel = new ArrayList<>();
    private long receivedBytes;
    private boolean consumersWait;

    Uplink(Shard shard, ClientConnection connection) {
        this.shard = shard;
        this.downlink = new Downlink(shard, connection, this);
    }

    Downlink downlink() {
        return downlink;
    }

    /** Runs a task on the shard, after those sent before it. */
    void send(Runnable task) {
        parcel.add(task);
    }

    /** Puts a question on the shard. The answer comes in order with the shard's deliveries. */
    <T> CompletableFuture<T> ask(Consumer<Reply<T>> question) {
        CompletableFuture<T> answer = new CompletableFuture<>();
        send(() -> question.accept(Reply.to(answer, downlink::send)));
        return answer;
    }

    /** Completes once the shard has run everything sent so far, and what it sent back meanwhile has arrived. */
    CompletableFuture<Boolean> barrier() {
        return ask(reply -> reply.answer(true));
    }

    /** Hands the parcel over, and says whether the ring had room. If not, it is kept for the next try. */
    boolean handOver() {
        int size = parcel.size();
        if (size == 0) {
            return true;
        }
        if (!shard.offer(parcel)) {
            return false;
        }
        parcel = new ArrayList<>(Downlink.capacityAfter(size));
        return true;
    }

    /** Notes how much the shard has delivered in all, and whether it has stopped for want of room. */
    void received(long totalBytes, boolean stalled) {
        receivedBytes = totalBytes;
        consumersWait |= stalled;
    }

    /** Tells the shard that the client is keeping up. */
    void makeRoom() {
        downlink.written(receivedBytes);
        if (consumersWait) {
            consumersWait = false;
            send(downlink::resumeConsumers);
        }
    }
}
