package io.warren.api.session;

import io.warren.api.BrokerException;
import java.net.InetAddress;
import java.util.concurrent.ScheduledExecutorService;
import org.osgi.annotation.versioning.ProviderType;

/** The node's broker. The service appears once recovery is done. Methods may be called on any thread and do not block. */
@ProviderType
public interface Broker {
    String clusterName();

    /**
     * Checks a password.
     *
     * @throws BrokerException with the reason for the operator, which the client must not be told
     */
    Login authenticate(String user, String password, InetAddress client);

    /**
     * Opens a connection to a virtual host.
     *
     * @param thread the single thread on which the connection and its channels are used, and their listeners called
     * @throws BrokerException if there is no such virtual host
     */
    Connection connect(Login login, String virtualHost, ScheduledExecutorService thread, ConnectionListener listener);
}
