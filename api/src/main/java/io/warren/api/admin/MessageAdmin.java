package io.warren.api.admin;

import io.warren.api.message.Message;
import io.warren.api.session.Fetched;
import io.warren.api.session.Settlement;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Publishing and fetching by hand, under the rules and permissions of AMQP. */
@ProviderType
public interface MessageAdmin {
    /** Waits for the confirm, and says whether the message reached a queue. A nack or an alarm is PRECONDITION_FAILED. */
    boolean publish(String virtualHost, Message message);

    /**
     * Takes up to {@code count} messages, and then settles them all. It stops early, after at least one, once they add up to
     * 64 MiB or a sixteenth of the heap.
     */
    List<Fetched> get(String virtualHost, String queue, int count, Settlement settlement);
}
