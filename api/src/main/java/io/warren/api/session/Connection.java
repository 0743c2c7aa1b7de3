package io.warren.api.session;

import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One client's link to a virtual host. It is used on its own thread alone, and never blocks it.
 *
 * <p>Work is done in turns: the caller makes any number of calls on the channels and then calls {@link #flush()}; the broker
 * makes any number of calls on the listeners and then calls {@link ConnectionListener#turnEnded()}.
 */
@ProviderType
public interface Connection {
    /** Opens a channel, which error texts and listings call by {@code name}, unless its user has too many. */
    Channel openChannel(String name, ChannelListener listener);

    /**
     * Whether to take another publish from the client. If not, the caller stops reading from it, and asks again at the end of
     * each of the broker's turns. Asking during an alarm is what makes a connection blocked.
     */
    boolean admitsPublish();

    /** Says, after each write to the client, whether it is taking what it is sent. Deliveries soon stop while it is not. */
    void setWritable(boolean writable);

    /** Adds to the connection's statistics. */
    void countBytes(long received, long sent);

    /** Ends the caller's turn: hands its work to the queues, and reports the confirms that are due. */
    void flush();

    /** Closes the channels and deletes the exclusive queues. */
    CompletionStage<Void> close();

    /**
     * Closes the connection because the server is stopping. That is not the client's doing, so no auto-delete queue goes and no
     * delivery counts as failed.
     */
    CompletionStage<Void> closeForShutdown();
}
