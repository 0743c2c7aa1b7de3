package io.warren.core.access;

import io.warren.api.ReplyCode;
import io.warren.api.definition.Role;
import io.warren.api.session.Login;
import io.warren.core.host.QueueOwner;
import io.warren.core.topology.Requester;
import io.warren.core.topology.VirtualHost;
import io.warren.spi.auth.Rights;
import java.util.List;

/** A user whom this broker has authenticated, and its rights. */
public final class Identity implements Login {
    /** The node's own operator, whom nothing is refused. */
    public static final Identity UNRESTRICTED =
            new Identity("warren-internal", List.of("administrator", "impersonator"), new Rights() {
                @Override
                public boolean mayEnter(String virtualHost) {
                    return true;
                }

                @Override
                public boolean mayUse(String virtualHost, String resource, Access access) {
                    return true;
                }

                @Override
                public boolean mayUseTopic(String virtualHost, String exchange, String routingKey, Access access) {
                    return true;
                }
            });

    private final String user;
    private final List<String> tags;
    private final Rights rights;

    Identity(String user, List<String> tags, Rights rights) {
        this.user = user;
        this.tags = List.copyOf(tags);
        this.rights = rights;
    }

    /** Refuses a login that the broker did not issue. */
    public static Identity of(Login login) {
        if (login instanceof Identity identity) {
            return identity;
        }
        throw ReplyCode.ACCESS_REFUSED.because("the login was not issued by this broker");
    }

    @Override
    public String user() {
        return user;
    }

    public List<String> tags() {
        return tags;
    }

    public boolean has(Role role) {
        return role.isGrantedBy(tags);
    }

    /** The user at work in a virtual host, through the connection of this name. */
    public Requester in(VirtualHost host, String connection) {
        return new Requester(user, rights, host, new QueueOwner(connection));
    }
}
