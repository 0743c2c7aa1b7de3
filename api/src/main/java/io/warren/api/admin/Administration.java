package io.warren.api.admin;

import io.warren.api.BrokerException;
import io.warren.api.definition.Role;
import io.warren.api.session.Broker;
import io.warren.api.session.Login;
import org.osgi.annotation.versioning.ProviderType;

/** The way in to administration. The service appears with the {@link Broker}. */
@ProviderType
public interface Administration {
    /**
     * Administration as a user, within its tags and permissions.
     *
     * @throws BrokerException with ACCESS_REFUSED if the user lacks {@link Role#MANAGEMENT}
     */
    Admin as(Login login);

    /** Administration without limits, for callers that control the node anyway: its shell, and its owner's command line. */
    Admin unrestricted();
}
