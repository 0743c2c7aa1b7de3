package io.warren.core.host;

import io.warren.api.BrokerException;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;
import java.util.List;
import java.util.Set;

/** One message on its way from a queue to others. It is offered to each until that one accepts it. */
final class Forwarding {
    private static final long RETRY_MILLIS = 1000;

    private final RunningQueue source;
    private final Shard home;
    private final Message message;
    private final Runnable done;
    private int unaccepted;

    Forwarding(RunningQueue source, Shard home, Message message, Runnable done) {
        this.source = source;
        this.home = home;
        this.message = message;
        this.done = done;
    }

    void start(Surroundings surroundings, Set<String> except) {
        List<HostedQueue> targets;
        try {
            targets = surroundings.route(message);
        } catch (BrokerException pluginTrouble) {
            retryLater(() -> start(surroundings, except));
            return;
        }
        for (HostedQueue target : targets) {
            if (!except.contains(target.name())) {
                unaccepted++;
                offer(target);
            }
        }
        if (unaccepted == 0) {
            home.execute(done);
        }
    }

    /** Always by mailbox: the target may be the source itself, in the middle of a call. */
    private void offer(HostedQueue target) {
        Publisher publisher = (shard, first, last, outcome) -> home.execute(() -> answered(target, outcome));
        target.shard().execute(() -> target.publish(message, publisher, 0));
    }

    private void answered(HostedQueue target, Outcome outcome) {
        if (outcome != Outcome.ACCEPTED) {
            retryLater(() -> offer(target));
        } else if (--unaccepted == 0) {
            done.run();
        }
    }

    private void retryLater(Runnable retry) {
        home.timers().schedule(home.timers().now() + RETRY_MILLIS, () -> {
            if (source.isServing()) {
                retry.run();
            }
        });
    }
}
