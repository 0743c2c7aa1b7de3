package io.warren.core.session;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A channel's unsettled deliveries, in order of tag. Most are settled oldest first, which costs nothing; one settled out of turn
 * stays as a marker until markers outnumber the rest.
 */
final class Unacknowledged {
    private static final int FEWEST_WORTH_SWEEPING = 16;

    private final List<Handoff> deliveries = new ArrayList<>();

    /** Everything before this index is settled. */
    private int head;

    private int unsettled;

    int size() {
        return unsettled;
    }

    void add(Handoff delivery) {
        deliveries.add(delivery);
        unsettled++;
    }

    /**
     * Passes on the outstanding deliveries that a client's tag stands for, oldest first.
     *
     * @throws BrokerException if the tag is not outstanding
     */
    void select(long tag, boolean multiple, Consumer<Handoff> action) {
        int last = multiple && tag == 0 ? deliveries.size() - 1 : indexOf(tag);
        for (int i = multiple ? head : last; i <= last; i++) {
            if (deliveries.get(i).state() == Handoff.State.OUTSTANDING) {
                action.accept(deliveries.get(i));
            }
        }
    }

    void markSettled(Handoff delivery) {
        delivery.setState(Handoff.State.SETTLED);
        unsettled--;
    }

    /** Lets go of what was settled. Not to be called during {@link #select}. */
    void sweep() {
        int settled = deliveries.size() - unsettled;
        if (unsettled == 0 || settled > Math.max(unsettled, FEWEST_WORTH_SWEEPING)) {
            deliveries.removeIf(delivery -> delivery.state() == Handoff.State.SETTLED);
            head = 0;
        }
        while (head < deliveries.size() && deliveries.get(head).state() == Handoff.State.SETTLED) {
            head++;
        }
    }

    Stream<Handoff> stream() {
        return deliveries.stream().filter(delivery -> delivery.state() != Handoff.State.SETTLED);
    }

    private int indexOf(long tag) {
        int low = head;
        int high = deliveries.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            Handoff delivery = deliveries.get(middle);
            if (delivery.tag() == tag && delivery.state() == Handoff.State.OUTSTANDING) {
                return middle;
            } else if (delivery.tag() < tag) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        throw ReplyCode.PRECONDITION_FAILED.because("unknown delivery tag " + Long.toUnsignedString(tag));
    }
}
