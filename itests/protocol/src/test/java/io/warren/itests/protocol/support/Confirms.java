package io.warren.itests.protocol.support;

import static io.warren.itests.protocol.support.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Puts a channel in confirm mode, and records what becomes of each publish. */
public final class Confirms {
    private final Channel channel;
    private final Map<Long, String> outcomes = new HashMap<>();
    private final List<String> violations = new ArrayList<>();

    public Confirms(Channel channel) throws IOException {
        this.channel = channel;
        channel.addConfirmListener(
                (tag, multiple) -> settle(tag, multiple, "ack"), (tag, multiple) -> settle(tag, multiple, "nack"));
        channel.confirmSelect();
    }

    /** Awaits an answer to every publish so far, and returns "ack" or "nack" for each, in order. */
    public List<String> outcomes() {
        long published = channel.getNextPublishSeqNo() - 1;
        eventually().until(() -> settled() >= published);
        synchronized (this) {
            assertThat(violations).isEmpty();
            assertThat(outcomes).hasSize((int) published);
            return LongStream.rangeClosed(1, published).mapToObj(outcomes::get).toList();
        }
    }

    public void expectAllAcked() {
        assertThat(outcomes()).containsOnly("ack");
    }

    public synchronized int settled() {
        return outcomes.size();
    }

    private synchronized void settle(long tag, boolean multiple, String outcome) {
        if (outcomes.put(tag, outcome) != null) {
            violations.add("publish " + tag + " was answered twice");
        }
        if (multiple) {
            LongStream.range(1, tag).forEach(earlier -> outcomes.putIfAbsent(earlier, outcome));
        }
    }
}
