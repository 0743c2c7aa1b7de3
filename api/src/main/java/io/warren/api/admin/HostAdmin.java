package io.warren.api.admin;

import io.warren.api.definition.Role;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.status.HostInfo;
import java.util.List;
import java.util.function.UnaryOperator;
import org.osgi.annotation.versioning.ProviderType;

/** Virtual hosts. Changes need {@link Role#ADMINISTRATOR}. */
@ProviderType
public interface HostAdmin {
    /** Those that the caller has a permission in; all of them with {@link Role#MONITORING}. */
    List<HostInfo> list();

    HostInfo get(String name);

    /** Creates the virtual host if it is missing, with full permissions for the user who asks, and changes its settings. {@code change} must be brief, and may run again if another node's change comes first. */
    boolean put(String name, UnaryOperator<VirtualHostDefinition> change);

    /** Changes the settings of a virtual host that exists. */
    void update(String name, UnaryOperator<VirtualHostDefinition> change);

    /** Closes its connections, and deletes it with everything in it. */
    void delete(String name);
}
