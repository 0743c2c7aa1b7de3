package io.warren.api.admin;

import io.warren.api.definition.Definitions;
import io.warren.api.definition.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Export and import. Both need {@link Role#ADMINISTRATOR}. */
@ProviderType
public interface DefinitionsAdmin {
    /** Everything, or only the policies, parameters, limits, exchanges, queues and bindings of one virtual host. */
    Definitions export(@Nullable String virtualHost);

    /**
     * Adds the definitions, all or none. Users, permissions, policies and parameters replace those of the same name; queues and
     * exchanges that exist are left alone, and {@code amq.*} names are passed over. A virtual host that exists keeps its tracing
     * and its limits, which only {@link Definitions#virtualHostLimits()} changes; metadata and users' limits that are left out stay too.
     *
     * @return what was kept but is not in effect, such as a policy key that no plugin offers
     * @throws InvalidDefinitionsException with every mistake, having changed nothing
     */
    List<Remark> importAll(Definitions definitions);

    /** The mistakes for which {@link #importAll} would refuse the definitions. It changes nothing. */
    List<Remark> check(Definitions definitions);
}
