package io.warren.core.access;

import io.warren.api.BoundedPattern;
import io.warren.core.topology.Entries;
import io.warren.core.topology.Kind;
import io.warren.spi.auth.Rights;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A user's permissions as the definitions give them at the moment of each question. */
final class DefinedRights implements Rights {
    private static final String EVERYTHING = ".*";
    private static final int MOST_PATTERNS_KEPT = 64;

    private final Entries entries;
    private final String user;
    private final Map<String, BoundedPattern> compiled = new ConcurrentHashMap<>(2);

    DefinedRights(Entries entries, String user) {
        this.entries = entries;
        this.user = user;
    }

    @Override
    public boolean mayEnter(String virtualHost) {
        return entries.find(Kind.PERMISSION, virtualHost, user).isPresent();
    }

    @Override
    public boolean mayUse(String virtualHost, String resource, Access access) {
        return entries.find(Kind.PERMISSION, virtualHost, user)
                .map(permission -> switch (access) {
                    case CONFIGURE -> permission.configure();
                    case WRITE -> permission.write();
                    case READ -> permission.read();
                })
                .filter(pattern -> matches(pattern, resource))
                .isPresent();
    }

    @Override
    public boolean mayUseTopic(String virtualHost, String exchange, String routingKey, Access access) {
        return entries.find(Kind.TOPIC_PERMISSION, virtualHost, user, exchange)
                .map(permission -> access == Access.WRITE ? permission.write() : permission.read())
                .map(pattern -> matches(TopicPatterns.expand(pattern, user, virtualHost), routingKey))
                .orElse(true);
    }

    private boolean matches(String pattern, String name) {
        if (pattern.isEmpty() || pattern.equals(EVERYTHING)) {
            return !pattern.isEmpty();
        }
        if (compiled.size() > MOST_PATTERNS_KEPT) {
            compiled.clear();
        }
        return compiled.computeIfAbsent(pattern, BoundedPattern::compile).find(name);
    }
}
