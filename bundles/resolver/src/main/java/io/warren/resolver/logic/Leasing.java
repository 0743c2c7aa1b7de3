package io.warren.resolver.logic;

import io.warren.spi.partition.Verdict;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node's attempts to get the lease for its side. Silence counts as a refusal, and after a refusal it tries again. */
final class Leasing {
    private enum Phase {
        IDLE,
        ASKING,
        HELD,
        REFUSED
    }

    private Phase phase = Phase.IDLE;
    private @Nullable LeaseClaim claim;
    private long claims;
    private long deadline;

    Optional<LeaseClaim> claim() {
        return Optional.ofNullable(claim);
    }

    void answered(long id, boolean granted) {
        if (claim != null && claim.id() == id) {
            phase = granted ? Phase.HELD : Phase.REFUSED;
            if (!granted) {
                claim = null;
                deadline = Standing.NEVER;
            }
        }
    }

    /** Forgets the last answer, which was for another side or another verdict. */
    void reset() {
        phase = Phase.IDLE;
        claim = null;
    }

    /** Turns a verdict to ask for the lease into one to serve or go down. Empty while there is no answer. */
    Optional<Verdict> pursue(Alarm alarm, long askAt, long patience, String reason) {
        if (phase == Phase.ASKING && alarm.hasPassed(deadline)) {
            answered(claims, false);
        }
        if (phase == Phase.REFUSED && deadline == Standing.NEVER) {
            deadline = alarm.now() + patience;
        }
        if ((phase == Phase.IDLE && alarm.hasPassed(askAt)) || (phase == Phase.REFUSED && alarm.hasPassed(deadline))) {
            phase = Phase.ASKING;
            claim = new LeaseClaim(++claims);
            deadline = alarm.now() + patience;
            alarm.wakeAt(deadline);
        }
        return switch (phase) {
            case HELD -> Optional.of(Verdict.serve(reason + ", and holds the lease"));
            case REFUSED -> Optional.of(Verdict.down(reason + ", and did not get the lease"));
            case IDLE, ASKING -> Optional.empty();
        };
    }
}
