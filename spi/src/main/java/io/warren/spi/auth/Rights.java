package io.warren.spi.auth;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * What a user may do. Methods are called on any thread, network threads among them, and must not block. The broker remembers
 * what was allowed until the definitions change. One that throws refuses.
 */
@ConsumerType
public interface Rights {
    /** A way of using a queue or an exchange. */
    enum Access {
        CONFIGURE,
        WRITE,
        READ
    }

    boolean mayEnter(String virtualHost);

    /** Whether it may use the queue or exchange of this name. The default exchange is called {@code amq.default}. */
    boolean mayUse(String virtualHost, String resource, Access access);

    /** Whether it may publish with this key (write), or bind with it (read), on a topic exchange. */
    boolean mayUseTopic(String virtualHost, String exchange, String routingKey, Access access);
}
