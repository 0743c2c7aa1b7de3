package io.warren.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.ReplyCode;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.UnreachableException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** The questions put to one node that await their answers. Thread-safe. */
final class Calls {
    private record Pending(CompletableFuture<byte[]> answer, BooleanSupplier linkIsOpen) {}

    private final String node;
    private final AtomicLong lastNumber = new AtomicLong();
    private final Map<Long, Pending> pending = new ConcurrentHashMap<>();

    Calls(String node) {
        this.node = node;
    }

    CompletableFuture<byte[]> ask(Connection connection, BooleanSupplier linkIsOpen, String topic, byte[] request) {
        long number = lastNumber.incrementAndGet();
        Frame call = Frame.of(
                Frame.Type.CALL, new Fields().putLong(number).putText(topic).toBytes(), Payload.of(request));
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        pending.put(number, new Pending(answer, linkIsOpen));
        var unused = answer.whenComplete((result, failure) -> pending.remove(number));
        // Asked only now, so that a link that closes at any moment either is seen here or finds the call.
        if (linkIsOpen.getAsBoolean()) {
            connection.send(call);
        } else {
            answer.completeExceptionally(unreachable("the link is closed"));
        }
        return answer;
    }

    void settle(Frame.Type type, ByteBuffer body) {
        Pending call = pending.get(body.getLong());
        if (call == null) {
            return;
        }
        switch (type) {
            case ANSWER -> call.answer().complete(Fields.rest(body));
            case REFUSAL ->
                call.answer()
                        .completeExceptionally(
                                ReplyCode.valueOf(Fields.text(body)).because(words(body)));
            case UNREACHABLE -> call.answer().completeExceptionally(new UnreachableException(words(body)));
            default -> throw type.unexpected();
        }
    }

    /** Fails the calls whose link has closed. */
    void failAbandoned(String reason) {
        for (Pending call : pending.values()) {
            if (!call.linkIsOpen().getAsBoolean()) {
                call.answer().completeExceptionally(unreachable(reason));
            }
        }
    }

    UnreachableException unreachable(String reason) {
        return new UnreachableException("cannot reach " + node + ": " + reason);
    }

    private static String words(ByteBuffer body) {
        return new String(Fields.rest(body), UTF_8);
    }
}
