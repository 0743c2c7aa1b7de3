package io.warren.api.session;

import io.warren.api.BrokerException;
import io.warren.api.status.ClientIdentity;
import java.net.InetAddress;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledExecutorService;
import org.osgi.annotation.versioning.ProviderType;

/** The node's broker. The service appears once recovery is done. Methods may be called on any thread and do not block. */
@ProviderType
public interface Broker {
    String clusterName();

    /**
     * Checks a password. The stage completes on another thread. It fails with a {@link BrokerException} whose detail is for the
     * operator, and which the client must not be told.
     */
    CompletionStage<Login> authenticate(String user, String password, InetAddress client);

    /** Like {@link #authenticate}, for a user whom a verified certificate has already identified. */
    CompletionStage<Login> recognise(String user, InetAddress client);

    /**
     * Opens a connection to a virtual host.
     *
     * @param thread the single thread on which the connection and its channels are used, and their listeners called
     * @throws BrokerException if there is no such virtual host, the user may not enter it, or a limit is reached
     */
    Connection connect(
            Login login,
            String virtualHost,
            ClientIdentity client,
            ScheduledExecutorService thread,
            ConnectionListener listener);
}
