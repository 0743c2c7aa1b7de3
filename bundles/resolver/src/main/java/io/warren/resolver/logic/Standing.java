package io.warren.resolver.logic;

import io.warren.spi.partition.Side;
import java.util.Optional;
import java.util.Set;

/**
 * What a node is to do now.
 *
 * @param side the fully connected group that it belongs to, within its data centre
 * @param away the rest of its data centre
 * @param rivals members that it reaches again, but that served apart from it and still do; not empty while an operator is awaited
 * @param won for {@link Side#hasWon}
 * @param heal the last that it took part in
 * @param lease to be asked for, once for each id
 * @param toCommit to replace the committed one, on condition that its version is still one lower. One node of a side is given it.
 * @param fault why {@code pause_minority} stands in for the strategy; to be logged as an error, and shown
 * @param report to be sent to every member when it changes, and to a member whose link comes up
 * @param askAgainAt when to call again if nothing changes before; {@link #NEVER} if no timer runs
 */
public record Standing(
        State state,
        Side.Stance stance,
        String reason,
        Set<String> side,
        Set<String> away,
        Set<String> rivals,
        boolean won,
        Optional<Heal> heal,
        Optional<LeaseClaim> lease,
        Optional<Downed> toCommit,
        Optional<String> fault,
        Report report,
        long askAgainAt) {
    public static final long NEVER = Long.MAX_VALUE;

    public enum State {
        SERVING,
        /** Also the state of a node that has not been allowed to serve since it started. */
        PAUSED,
        DOWNED
    }
}
