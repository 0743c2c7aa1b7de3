package io.warren.api.admin;

import io.warren.api.definition.Permission;
import io.warren.api.definition.Role;
import io.warren.api.definition.TopicPermission;
import io.warren.api.definition.User;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The users of the internal backend, and their permissions. Everything here needs {@link Role#ADMINISTRATOR}. */
@ProviderType
public interface UserAdmin {
    List<User> list();

    User get(String name);

    /** Refuses with PRECONDITION_FAILED if the user exists. */
    void add(User user);

    /** Creates the user, without password or tags, if it is missing, and changes it. {@code change} must be brief, and may run again if another node's change comes first. */
    boolean put(String name, UnaryOperator<User> change);

    /** Changes a user that exists. */
    void update(String name, UnaryOperator<User> change);

    /** Deletes a user and its permissions, and closes its connections. */
    void delete(String name);

    List<Permission> permissions();

    /** Refuses with NOT_FOUND if the user or the virtual host is missing. Open connections are held to it at once. */
    boolean putPermission(Permission permission);

    /** Says whether there was one. The user and the virtual host must exist. */
    boolean deletePermission(String virtualHost, String user);

    List<TopicPermission> topicPermissions();

    boolean putTopicPermission(TopicPermission permission);

    /** Deletes the one for an exchange, or all the user's in the virtual host for null, and says whether there was any. */
    boolean deleteTopicPermissions(String virtualHost, String user, @Nullable String exchange);
}
