package io.warren.formats;

import io.warren.api.definition.Permission;
import io.warren.api.definition.TopicPermission;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.api.status.HostInfo;
import java.util.Objects;
import java.util.TreeMap;

/** The fields of virtual hosts, users, their permissions and their limits in RabbitMQ's HTTP API. */
public final class AccessFields {
    private static final Catalog<VirtualHostDefinition> METADATA = Catalog.<VirtualHostDefinition>empty()
            .with("description", VirtualHostDefinition::description)
            .with("tags", VirtualHostDefinition::tags)
            .with("default_queue_type", VirtualHostDefinition::defaultQueueType);

    /** Some releases read the metadata from {@code metadata}, and some from beside the name. */
    static final Catalog<VirtualHostDefinition> VIRTUAL_HOST_DEFINITION = Catalog.<VirtualHostDefinition>empty()
            .with("name", VirtualHostDefinition::name)
            .withAll(METADATA, host -> host)
            .with("metadata", METADATA::view);

    public static final Catalog<HostInfo> VIRTUAL_HOST = Catalog.<HostInfo>empty()
            .withAll(VIRTUAL_HOST_DEFINITION, HostInfo::definition)
            .with(
                    "default_queue_type",
                    host -> Objects.requireNonNullElse(host.definition().defaultQueueType(), "undefined"))
            .with("tracing", host -> host.definition().tracing())
            .withAll(Statistics.DEPTH, HostInfo::depth)
            .withAll(Statistics.BYTES, HostInfo::counts)
            .with("message_stats", host -> Statistics.messageStats(Statistics.CHANNEL, host.counts()));

    public static final Catalog<VirtualHostDefinition> VIRTUAL_HOST_LIMITS = Catalog.<VirtualHostDefinition>empty()
            .with("vhost", VirtualHostDefinition::name)
            .with("value", host -> new TreeMap<>(host.limits()));

    public static final Catalog<User> USER = Catalog.<User>empty()
            .with("name", User::name)
            .with("password_hash", user -> user.password().base64())
            .with("hashing_algorithm", user -> user.password().algorithm().rabbitName())
            .with("tags", User::tags)
            .with("limits", user -> new TreeMap<>(user.limits()));

    public static final Catalog<User> USER_LIMITS =
            Catalog.<User>empty().with("user", User::name).with("value", USER.field("limits"));

    public static final Catalog<Permission> PERMISSION = Catalog.<Permission>empty()
            .with("user", Permission::user)
            .with("vhost", Permission::virtualHost)
            .with("configure", Permission::configure)
            .with("write", Permission::write)
            .with("read", Permission::read);

    public static final Catalog<TopicPermission> TOPIC_PERMISSION = Catalog.<TopicPermission>empty()
            .with("user", TopicPermission::user)
            .with("vhost", TopicPermission::virtualHost)
            .with("exchange", TopicPermission::exchange)
            .with("write", TopicPermission::write)
            .with("read", TopicPermission::read);

    private AccessFields() {}
}
