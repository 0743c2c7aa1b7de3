package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.utf8;
import static io.warren.itests.protocol.support.VirtualHost.ALL;
import static io.warren.itests.protocol.support.VirtualHost.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Refusal;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PermissionIT extends VirtualHostTest {
    private User user;

    /** A permission on one object. */
    record Need(String permission, String kind, String name) {}

    /** Everything that needs a permission, and all that it needs. */
    enum Operation {
        DECLARE_QUEUE(ch -> ch.queueDeclare("new", true, false, false, null), configure("queue", "new")),
        REDECLARE_QUEUE(ch -> ch.queueDeclare("q", true, false, false, null), configure("queue", "q")),
        DECLARE_DEAD_LETTERING_QUEUE(
                ch -> ch.queueDeclare("new", true, false, false, Map.of("x-dead-letter-exchange", "x")),
                configure("queue", "new"),
                read("queue", "new"),
                write("exchange", "x")),
        DELETE_QUEUE(ch -> ch.queueDelete("q"), configure("queue", "q")),
        DELETE_MISSING_QUEUE(ch -> ch.queueDelete("new"), configure("queue", "new")),
        DECLARE_EXCHANGE(ch -> ch.exchangeDeclare("new", "direct"), configure("exchange", "new")),
        DECLARE_EXCHANGE_WITH_ALTERNATE(
                ch -> ch.exchangeDeclare("new", "direct", true, false, Map.of("alternate-exchange", "x")),
                configure("exchange", "new"),
                read("exchange", "new"),
                write("exchange", "x")),
        DELETE_EXCHANGE(ch -> ch.exchangeDelete("x"), configure("exchange", "x")),
        BIND_QUEUE(ch -> ch.queueBind("q", "x", "key"), write("queue", "q"), read("exchange", "x")),
        UNBIND_QUEUE(ch -> ch.queueUnbind("q", "x", "key"), write("queue", "q"), read("exchange", "x")),
        BIND_EXCHANGE(ch -> ch.exchangeBind("y", "x", "key"), write("exchange", "y"), read("exchange", "x")),
        UNBIND_EXCHANGE(ch -> ch.exchangeUnbind("y", "x", "key"), write("exchange", "y"), read("exchange", "x")),
        PUBLISH(ch -> ch.basicPublish("x", "key", null, utf8("body")), write("exchange", "x")),
        PUBLISH_TO_DEFAULT(ch -> ch.basicPublish("", "q", null, utf8("body")), write("exchange", "amq.default")),
        GET(ch -> ch.basicGet("q", true), read("queue", "q")),
        CONSUME(ch -> Inbox.consume(ch, "q"), read("queue", "q")),
        PURGE(ch -> ch.queuePurge("q"), read("queue", "q"));

        final Refusal.Action action;
        final List<Need> needs;

        Operation(Refusal.Action action, Need... needs) {
            this.action = action;
            this.needs = List.of(needs);
        }
    }

    @BeforeEach
    void declareObjects() throws IOException {
        user = User.create(broker());
        client.queueNamed("q");
        channel.exchangeDeclare("x", "direct");
        channel.exchangeDeclare("y", "direct");
    }

    @ParameterizedTest
    @EnumSource
    void anOperationNeedsEachOfItsPermissionsAndNoOther(Operation operation) throws Exception {
        for (Need need : operation.needs) {
            permit(permission -> permission.equals(need.permission()) ? "^(?!" + need.name() + "$)" : ALL);
            try (Client limited = vhost.connect(user)) {
                assertRefused(limited.refusalOf(operation.action), need.kind(), need.name());
            }
        }

        permit(permission -> operation.needs.stream()
                .filter(need -> need.permission().equals(permission))
                .map(need -> "^" + need.name() + "$")
                .collect(Collectors.joining("|")));
        try (Client limited = vhost.connect(user)) {
            operation.action.on(limited.channel());
            assertThat(limited.channel().exchangeDeclarePassive("y")).isNotNull();
        }
    }

    @Test
    void emptyPatternsAllowOnlyPassiveDeclares() throws Exception {
        vhost.permit(user, NONE, NONE, NONE);

        try (Client limited = vhost.connect(user)) {
            assertThat(limited.queueExists("q")).isTrue();
            assertThat(limited.exchangeExists("x")).isTrue();
            assertThat(limited.queueExists("new")).isFalse();
            for (Operation operation : Operation.values()) {
                limited.refusalOf(operation.action).closesChannel(403);
            }
        }
        assertThat(client.drain("q")).isEmpty();
        assertThat(client.queueExists("new")).isFalse();
    }

    @Test
    void patternsAreNotAnchored() throws Exception {
        vhost.permit(user, "own", NONE, NONE);

        try (Client limited = vhost.connect(user)) {
            assertThat(limited.queueNamed("my.own.queue")).isEqualTo("my.own.queue");
            assertRefused(limited.refusalOf(ch -> ch.queueDelete("my.OWN.queue")), "queue", "my.OWN.queue");
        }
    }

    @Test
    void aGeneratedNameIsCheckedLikeAnyOther() throws Exception {
        vhost.permit(user, "^own", NONE, NONE);
        try (Client limited = vhost.connect(user)) {
            limited.refusalOf(Channel::queueDeclare)
                    .closesChannel(403, "queue.declare")
                    .mentioning("amq.gen-");

            vhost.permit(user, "^amq\\.gen-", NONE, NONE);

            assertThat(limited.channel().queueDeclare().getQueue()).startsWith("amq.gen-");
        }
    }

    @Test
    void aRefusalDoesNotTellWhetherTheObjectExists() throws Exception {
        vhost.permit(user, NONE, NONE, NONE);

        try (Client limited = vhost.connect(user)) {
            assertRefused(limited.refusalOf(ch -> ch.basicGet("missing", true)), "queue", "missing");
            assertRefused(
                    limited.refusalOf(ch -> ch.basicPublish("missing", "", null, utf8(""))), "exchange", "missing");
        }
    }

    @Test
    void onlyTheFirstExchangeOnARouteIsChecked() throws Exception {
        channel.exchangeBind("y", "x", "key");
        channel.queueBind("q", "y", "key");
        vhost.permit(user, NONE, "^x$", NONE);

        try (Client limited = vhost.connect(user)) {
            limited.publishTo("x", "key", "body");

            assertThat(client.awaitMessage("q").body()).isEqualTo("body");
        }
    }

    @Test
    void aChangeReachesAnOpenConnection() throws Exception {
        vhost.permit(user, NONE, NONE, NONE);
        try (Client limited = vhost.connect(user)) {
            assertRefused(limited.refusalOf(Operation.GET.action), "queue", "q");

            vhost.permit(user, NONE, ALL, ALL);
            assertThat(limited.keptOfFive("q")).isEqualTo(5);

            vhost.permit(user, NONE, ALL, NONE);
            assertRefused(limited.refusalOf(Operation.GET.action), "queue", "q");

            vhost.delete("permissions", user.name());
            assertRefused(limited.refusalOf(Operation.PUBLISH.action), "exchange", "x");
        }
    }

    @Test
    void aUserWithNoPermissionInAVhostCannotOpenItEvenAsAnAdministrator() {
        for (User stranger : List.of(user, User.create(broker(), "administrator"))) {
            vhost.awaitRefusalOf(stranger)
                    .closesConnection(530, "connection.open")
                    .saying("access to vhost '%s' refused for user '%s'", vhost.name(), stranger.name());
        }
    }

    private void permit(Function<String, String> patternOf) {
        vhost.permit(user, patternOf.apply("configure"), patternOf.apply("write"), patternOf.apply("read"));
    }

    /** RabbitMQ 3.13 begins the text with the name of the permission, and 3.10 does not. */
    private void assertRefused(Refusal refusal, String kind, String name) {
        refusal.closesChannel(403)
                .mentioning("access to %s '%s' in vhost '%s' refused for user '%s'"
                        .formatted(kind, name, vhost.name(), user.name()));
    }

    private static Need configure(String kind, String name) {
        return new Need("configure", kind, name);
    }

    private static Need write(String kind, String name) {
        return new Need("write", kind, name);
    }

    private static Need read(String kind, String name) {
        return new Need("read", kind, name);
    }
}
