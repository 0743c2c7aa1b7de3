package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.properties;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static io.warren.itests.protocol.support.VirtualHost.ALL;
import static io.warren.itests.protocol.support.VirtualHost.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AuthenticationFailureException;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHost;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an administrator has set up survives a crash. The state is made once, and each test looks at its own part. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
class AdministrationRestartIT {
    @AutoClose
    private Broker broker;

    @AutoClose
    private Client client;

    private VirtualHost vhost;
    private VirtualHost closed;
    private VirtualHost deletedVhost;
    private User withOldPassword;
    private User reader;
    private User impersonator;
    private User barred;
    private User deletedUser;

    @BeforeAll
    void administerAndCrash() throws Exception {
        broker = BrokerKind.selected().builder().withHttp().start();
        defineVhosts();
        defineUsers();
        definePolicies();
        broker.kill();
        broker.start();
        client = vhost.connect();
    }

    private void defineVhosts() throws Exception {
        vhost = VirtualHost.create(broker);
        closed = VirtualHost.create(broker);
        closed.limit("max-connections", 0);
        deletedVhost = VirtualHost.create(broker);
        try (Client doomed = deletedVhost.connect()) {
            doomed.publish(doomed.queueNamed("old"), persistent(), "old");
        }
        deletedVhost.delete("vhosts");
    }

    private void defineUsers() {
        withOldPassword = vhost.newUser();
        reader = withOldPassword.withNewPassword();
        vhost.permit(reader, NONE, "amq.topic", ALL);
        vhost.permitTopics(reader, "amq.topic", "^own", ALL);
        impersonator = vhost.newUser("impersonator");
        barred = vhost.newUser();
        barred.limit("max-connections", 0);
        deletedUser = vhost.newUser();
        deletedUser.delete();
    }

    private void definePolicies() throws Exception {
        try (Client before = vhost.connect()) {
            for (String queue : List.of("limited", "bounded", "cleared", "trimmed", "spare")) {
                before.queueNamed(queue);
            }
            before.channel().exchangeDeclare("front", "direct", true);
            before.channel().queueBind("spare", "amq.fanout", "");
            var confirms = new Confirms(before.channel());
            before.publish("trimmed", persistent(), numbers(5));
            confirms.expectAllAcked();
        }
        vhost.policy("limited", "^limited|^trimmed", 1, Map.of("max-length", 2));
        vhost.policy("outranked", "^limited", 0, Map.of("max-length", 1));
        vhost.policy("cleared", "^cleared", 0, Map.of("max-length", 1));
        vhost.delete(VirtualHost.POLICIES, "cleared");
        vhost.put(
                VirtualHost.OPERATOR_POLICIES,
                Map.of("pattern", "^bounded", "definition", Map.of("max-length", 3)),
                "p");
        vhost.policy("spare", "^front", 0, Map.of("alternate-exchange", "amq.fanout"));
    }

    @ParameterizedTest
    @CsvSource({"limited, 2", "limited.later, 2", "bounded, 3", "cleared, 5"})
    void queuePoliciesAreInForce(String queue, int kept) throws Exception {
        assertThat(client.keptOfFive(client.queueNamed(queue))).isEqualTo(kept);
    }

    @Test
    void whatAPolicyTrimmedStaysGone() throws Exception {
        assertThat(client.drain("trimmed")).containsExactly("3", "4");
    }

    @Test
    void exchangePoliciesAreInForce() throws Exception {
        client.publishTo("front", "unbound", "rerouted");

        assertThat(client.drain("spare")).containsExactly("rerouted");
    }

    @Test
    void oldPasswordsAndDeletedUsersStayRefused() {
        for (User user : List.of(withOldPassword, deletedUser)) {
            assertThatThrownBy(() -> vhost.connect(user)).isInstanceOf(AuthenticationFailureException.class);
        }
    }

    @Test
    void passwordsAndPermissionsSurvive() throws Exception {
        String queue = client.queueBoundTo("amq.topic", "#");
        try (Client limited = vhost.connect(reader)) {
            limited.refusalOf(ch -> ch.queueDelete(queue)).closesChannel(403);
            limited.refusalOf(ch -> ch.basicPublish("amq.topic", "other", null, utf8("")))
                    .closesChannel(403);
            limited.publishTo("amq.topic", "own", "allowed");

            assertThat(limited.drain(queue)).containsExactly("allowed");
        }
    }

    @Test
    void tagsSurvive() throws Exception {
        try (Client tagged = vhost.connect(impersonator)) {
            String queue = tagged.queue();
            tagged.publish(queue, properties().userId("somebody"), "body");

            assertThat(tagged.drain(queue)).containsExactly("body");
        }
    }

    @Test
    void limitsSurvive() {
        closed.permit(reader, ALL, ALL, ALL);

        closed.awaitRefusalOf(reader).closesConnection(530).mentioning("connection limit (0)");
        vhost.awaitRefusalOf(barred).closesConnection(530).mentioning("user connection limit (0)");
    }

    @Test
    void aDeletedVhostStaysGoneWithItsQueues() throws Exception {
        deletedVhost.awaitRefusalOf(reader).closesConnection(530).mentioning("not found");

        try (Client again = deletedVhost.create().connect()) {
            assertThat(again.queueExists("old")).isFalse();
        }
    }
}
