package io.warren.core.placement;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;

/** Refusals that an election or a finished change may end, so that it is worth asking again. The code carries that across a link. */
final class NotYet {
    private static final ReplyCode CODE = ReplyCode.RESOURCE_LOCKED;
    private static final String LEADERLESS = "the queue has no leader that this node can reach";

    private NotYet() {}

    static BrokerException because(String reason) {
        return CODE.because(reason);
    }

    static BrokerException leaderless() {
        return because(LEADERLESS);
    }

    static boolean isLeaderless(Throwable failure) {
        return is(failure) && Stages.reasonOf(failure).equals(LEADERLESS);
    }

    static boolean is(Throwable failure) {
        return BrokerException.unwrap(failure) instanceof BrokerException refusal && refusal.code() == CODE;
    }
}
