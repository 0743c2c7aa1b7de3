package io.warren.curator;

import io.warren.curator.ensemble.LocalServer;
import io.warren.curator.roster.Census;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Seat;
import io.warren.curator.roster.VoterConfig;
import io.warren.curator.store.Directory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Keeps the embedded ensemble in step with the roster: this node's server always, and the list of voters while that server leads. */
final class EnsembleDuty {
    /** How long after a change of roster a member that was called is counted on, before it appears. */
    private static final long PATIENCE_NANOS = Duration.ofSeconds(10).toNanos();

    private final UUID self;
    private final LocalServer server;
    private final Directory directory;
    private long revision;
    private long revisedAt;

    EnsembleDuty(UUID self, LocalServer server, Directory directory) {
        this.self = self;
        this.server = server;
        this.directory = directory;
    }

    void perform(Census census, Seat seat) throws IOException, InterruptedException {
        if (!seat.called()) {
            server.retire();
        } else if (server.id() == Seat.NO_SERVER || server.id() != seat.serverId()) {
            Roster roster = directory.update(before -> before.withNewServer(self));
            Optional<Seat> renewed = roster.find(self);
            if (renewed.isPresent()) {
                server.startAfresh(renewed.get().serverId(), census.voters());
            }
        } else if (server.ledEpoch() > 0) {
            arrangeVoters(census);
        }
    }

    /** Any change of voters is safe, since ZooKeeper commits it on majorities of both lists; a stale census costs only time. */
    private void arrangeVoters(Census census) throws IOException, InterruptedException {
        if (census.roster().revision() != revision) {
            revision = census.roster().revision();
            revisedAt = System.nanoTime();
        }
        List<Seat> due = census.dueToVote(System.nanoTime() - revisedAt < PATIENCE_NANOS);
        Roster called = census.calling(due);
        if (!called.equals(census.roster())) {
            directory.update(current -> current.revision() == called.revision() ? called : current);
            return;
        }
        Optional<VoterConfig> next = census.nextVoters(due);
        if (next.isPresent()) {
            server.reconfigure(census.voters(), next.get());
        }
    }
}
