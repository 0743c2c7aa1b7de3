package io.warren.queue;

import io.warren.api.message.Message;
import io.warren.spi.queue.QueueContext;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Disposes of dead messages. With a dead-letter exchange each stays in this queue's log, hidden, until every queue that it is
 * forwarded to has accepted it. Only a window of them is under way; the rest wait like any backlog.
 */
final class DeadLetters {
    static final int WINDOW_BYTES = 1 << 20;

    private final String queue;
    private final QueueRules.@Nullable DeadLetterTarget target;
    private final QueueContext context;
    private final LogWriter log;
    private final Lanes lanes;
    private final Map<DeathReason, Backlog> waiting = new EnumMap<>(DeathReason.class);
    private long bytesUnderWay;

    DeadLetters(String queue, QueueRules rules, QueueContext context, LogWriter log, Lanes lanes) {
        this.queue = queue;
        this.target = rules.deadLetterTarget();
        this.context = context;
        this.log = log;
        this.lanes = lanes;
    }

    boolean haveTarget() {
        return target != null;
    }

    boolean anyUnderWay() {
        return bytesUnderWay > 0;
    }

    /** Takes a message that is out of its lane. */
    void add(Outstanding message, DeathReason reason) {
        if (target == null) {
            message.lane().finish(message);
            return;
        }
        Backlog backlog = waiting.computeIfAbsent(reason, unused -> new Backlog(log, context.memory(), any -> true));
        message.lane().moveTo(backlog, message);
        forward(backlog, reason, target);
    }

    void add(Lane lane, QueuedMessage message, DeathReason reason) {
        if (target == null) {
            lane.finish(message);
        } else {
            add(lane.track(message), reason);
        }
    }

    /** Forwards what the window has room for. */
    void advance() {
        if (target != null) {
            for (Map.Entry<DeathReason, Backlog> entry : waiting.entrySet()) {
                forward(entry.getValue(), entry.getKey(), target);
            }
        }
    }

    private void forward(Backlog backlog, DeathReason reason, QueueRules.DeadLetterTarget to) {
        while (bytesUnderWay == 0
                || (bytesUnderWay < WINDOW_BYTES && context.memory().hasRoomFor((int) bytesUnderWay))) {
            QueuedMessage dead = backlog.head();
            if (dead == null) {
                return;
            }
            Lane lane = lanes.of(Lane.priorityOf(dead.key()));
            if (!lane.mayDeliver(dead)) {
                return;
            }
            backlog.removeHead(dead);
            int bytes = dead.footprint();
            bytesUnderWay += bytes;
            context.memory().hold(bytes);
            Obituary obituary = Obituary.of(dead.message(), queue, reason, to, context.now());
            Message letter = new Message(
                    obituary.address(), obituary.properties(), dead.message().body(), lane.mayHaveBeenForwarded(dead));
            context.forward(letter, obituary.cycle(), () -> {
                bytesUnderWay -= bytes;
                context.memory().release(bytes);
                lane.finish(dead);
            });
        }
    }
}
