package io.warren.core.host;

import io.warren.api.message.Message;
import io.warren.api.session.Outcome;

/** A spell in which a replicated queue runs on this very node. */
record LocalLeadership(Station station, Inlet inlet) implements Leadership {
    @Override
    public void publish(Message message, Outcome whenDiverted, int unanswered) {
        inlet.publish(message, whenDiverted, unanswered);
    }

    @Override
    public QueueService service() {
        return station;
    }

    @Override
    public void end() {
        inlet.close();
    }
}
