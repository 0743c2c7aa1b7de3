package io.warren.api.admin;

import io.warren.api.definition.Role;
import io.warren.api.status.Health;
import io.warren.api.status.NodeInfo;
import io.warren.api.status.Overview;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** The node itself. Changes need {@link Role#ADMINISTRATOR}, and last until the node restarts. */
@ProviderType
public interface NodeAdmin {
    /** Totals over what the caller may see. */
    Overview overview();

    /** What health checks need, for any caller. It is cheap. */
    Health health();

    /** Needs {@link Role#MONITORING}. */
    NodeInfo info();

    /** The settings that the node was given, sorted, with secrets masked. Needs {@link Role#ADMINISTRATOR}. */
    Map<String, String> environment();

    void setMemoryLimit(long bytes);

    void setDiskFreeLimit(long bytes);

    /** Closes the client listeners and their connections. Queues keep their messages, and administration still answers. */
    void stopServing();

    /** Waits until the node has caught up with its cluster, and is refused if that takes a minute. */
    void startServing();
}
