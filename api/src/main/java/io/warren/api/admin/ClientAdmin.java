package io.warren.api.admin;

import io.warren.api.definition.Role;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.ConsumerInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Connections, channels and consumers. A user sees its own connections and channels, and all with {@link Role#MONITORING}. */
@ProviderType
public interface ClientAdmin {
    /** Each with its channels. */
    List<ConnectionInfo> connections(@Nullable String virtualHost);

    ConnectionInfo connection(String name);

    /** The consumers of the virtual hosts that the caller can see. */
    List<ConsumerInfo> consumers(@Nullable String virtualHost);

    /** Closes a connection of the caller's own, or any with {@link Role#ADMINISTRATOR}. */
    void close(String name, String reason);

    /** Closes up to {@code limit} of the connections that the caller may close, and gives their number. Null means any. */
    int closeAll(@Nullable String virtualHost, @Nullable String user, int limit, String reason);
}
