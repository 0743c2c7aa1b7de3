package io.warren.itests.protocol.support;

import static io.warren.itests.harness.Http.path;
import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.unique;

import com.fasterxml.jackson.databind.JsonNode;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.ShutdownSignalException;
import io.warren.itests.harness.Broker;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;

/** A virtual host that a test made, and what an administrator does to it through the HTTP API. */
public record VirtualHost(Broker broker, String name) {
    public static final String ALL = ".*";
    public static final String NONE = "";
    public static final String POLICIES = "policies";
    public static final String OPERATOR_POLICIES = "operator-policies";

    /** A new virtual host, in which the default user may do anything. */
    public static VirtualHost create(Broker broker) {
        return new VirtualHost(broker, unique("vhost")).create();
    }

    public VirtualHost create() {
        put("vhosts", Map.of());
        permit(guest(), ALL, ALL, ALL);
        return this;
    }

    public void trace(boolean on) {
        put("vhosts", Map.of("tracing", on));
    }

    public Client connect() throws IOException, TimeoutException {
        return connect(guest());
    }

    public Client connect(User user) throws IOException, TimeoutException {
        return new Client(factory(user));
    }

    /** Tries to connect until the broker refuses, as RabbitMQ counts a connection a moment after it opens. */
    public Refusal awaitRefusalOf(User user) {
        return eventually().until(() -> refusalOrNull(user), Objects::nonNull);
    }

    /** Tries to connect until the broker allows it. */
    public Client awaitAdmissionOf(User user) {
        return eventually().ignoreException(IOException.class).until(() -> connect(user), Objects::nonNull);
    }

    /** A new user who may do anything here. */
    public User newUser(String... tags) {
        User user = User.create(broker, tags);
        permit(user, ALL, ALL, ALL);
        return user;
    }

    public void permit(User user, String configure, String write, String read) {
        put("permissions", Map.of("configure", configure, "write", write, "read", read), user.name());
    }

    public void permitTopics(User user, String exchange, String write, String read) {
        put("topic-permissions", Map.of("exchange", exchange, "write", write, "read", read), user.name());
    }

    public void limit(String limit, int value) {
        put("vhost-limits", Map.of("value", value), limit);
    }

    /** Sets a policy for everything here, in place of the last one set this way. */
    public void policy(Map<String, Object> definition) {
        policy("general", ALL, 0, definition);
    }

    public void policy(String policy, String pattern, int priority, Map<String, Object> definition) {
        put(POLICIES, Map.of("pattern", pattern, "priority", priority, "definition", definition), policy);
    }

    public void clearPolicy() {
        delete(POLICIES, "general");
    }

    /** Sets an operator policy for every queue here, in place of the last one set this way. */
    public void operatorPolicy(Map<String, Object> definition) {
        put(OPERATOR_POLICIES, Map.of("pattern", ALL, "apply-to", "queues", "definition", definition), "bounds");
    }

    public void clearOperatorPolicy() {
        delete(OPERATOR_POLICIES, "bounds");
    }

    public void put(String collection, Object body, String... names) {
        broker.management().put(pathOf(collection, names), body).ok();
    }

    public JsonNode get(String collection, String... names) {
        return broker.management().get(pathOf(collection, names)).ok().json();
    }

    public void delete(String collection, String... names) {
        broker.management().delete(pathOf(collection, names)).ok();
    }

    /** Such as {@code /api/queues/VHOST/NAME}. */
    public String pathOf(String collection, String... names) {
        return path("/api/%s/%s", collection, name) + path("/%s".repeat(names.length), names);
    }

    private User guest() {
        return new User(broker, "guest", "guest");
    }

    private ConnectionFactory factory(User user) {
        ConnectionFactory factory = broker.connectionFactory();
        factory.setVirtualHost(name);
        factory.setUsername(user.name());
        factory.setPassword(user.password());
        return factory;
    }

    private Refusal refusalOrNull(User user) throws IOException, TimeoutException {
        try {
            factory(user).newConnection().close();
            return null;
        } catch (IOException e) {
            if (e.getCause() instanceof ShutdownSignalException signal) {
                return Refusal.of(signal.getReason());
            }
            throw e;
        }
    }
}
