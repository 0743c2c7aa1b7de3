package io.warren.core.host;

import io.warren.api.BrokerException;
import io.warren.api.message.Message;
import io.warren.api.session.Outcome;
import io.warren.core.shard.Shard;
import io.warren.spi.queue.Forwarded;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One attempt to get a message from a queue to others. It reports on the source's shard, once all have answered. */
final class Forwarding {
    private final Shard home;
    private final BooleanSupplier superseded;
    private final Consumer<Forwarded> done;
    private final Set<String> holders = new HashSet<>();
    private int unanswered;
    private Outcome worst = Outcome.ACCEPTED;

    /** {@code superseded} says, on any thread, whether another node may be forwarding the source's messages by now. */
    Forwarding(Shard home, BooleanSupplier superseded, Consumer<Forwarded> done) {
        this.superseded = superseded;
        this.home = home;
        this.done = done;
    }

    void start(Message message, Surroundings surroundings, Set<String> except) {
        try {
            for (HostedQueue target : surroundings.route(message)) {
                if (!except.contains(target.name())) {
                    unanswered++;
                    // Always by mailbox: the target may be the source itself, in the middle of a call.
                    target.shard().execute(() -> target.publish(message, new Offer(target.name()), 0));
                }
            }
        } catch (BrokerException pluginTrouble) {
            worst = Outcome.REFUSED;
        }
        if (unanswered == 0) {
            home.execute(this::report);
        }
    }

    private void answered(String target, Outcome outcome) {
        if (outcome == Outcome.ACCEPTED) {
            holders.add(target);
        }
        worst = worst.worse(outcome);
        if (--unanswered == 0) {
            report();
        }
    }

    private void report() {
        done.accept(new Forwarded(worst == Outcome.ACCEPTED, holders, worst == Outcome.UNKNOWN));
    }

    private final class Offer implements Publisher {
        private final String target;

        Offer(String target) {
            this.target = target;
        }

        @Override
        public Outcome whenDiverted() {
            return Outcome.ACCEPTED;
        }

        @Override
        public boolean isSuperseded() {
            return superseded.getAsBoolean();
        }

        @Override
        public void resolved(Shard shard, long firstTicket, long lastTicket, Outcome outcome) {
            home.execute(() -> answered(target, outcome));
        }
    }
}
