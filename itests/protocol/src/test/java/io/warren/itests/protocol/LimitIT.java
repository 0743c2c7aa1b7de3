package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.VirtualHost.ALL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Refusal;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHost;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The limits of virtual hosts and users. */
class LimitIT extends VirtualHostTest {
    private User user;

    @BeforeEach
    void createUser() {
        user = vhost.newUser();
    }

    @Test
    void aVhostAtItsConnectionLimitAdmitsAnotherOnceOneCloses() {
        vhost.limit("max-connections", 1);

        vhost.awaitRefusalOf(user)
                .closesConnection(530, "connection.open")
                .saying(
                        "access to vhost '%s' refused for user '%s': connection limit (1) is reached",
                        vhost.name(), user.name());

        client.disconnect();
        vhost.awaitAdmissionOf(user).close();
    }

    @Test
    void aConnectionLimitOfZeroShutsTheDoorButEvictsNobody() throws Exception {
        vhost.limit("max-connections", 0);

        vhost.awaitRefusalOf(user).closesConnection(530);
        assertThat(client.exchangeExists("amq.direct")).isTrue();

        vhost.delete("vhost-limits", "max-connections");
        vhost.connect(user).close();
    }

    @Test
    void aNegativeLimitIsNone() throws Exception {
        vhost.limit("max-connections", -1);
        vhost.limit("max-queues", -1);

        try (Client another = vhost.connect(user)) {
            assertThat(another.queueExists(another.queue())).isTrue();
        }
    }

    @Test
    void theQueueLimitRefusesOnlyNewQueues() throws Exception {
        vhost.limit("max-queues", 2);
        client.queueNamed("first");
        channel.queueDeclare();

        client.refusalOf(ch -> ch.queueDeclare("third", true, false, false, null))
                .closesChannel(406, "queue.declare")
                .saying("cannot declare queue 'third': queue limit in vhost '%s' (2) is reached", vhost.name());

        client.queueNamed("first");
        channel.queueDelete("first");
        client.queueNamed("third");
    }

    @Test
    void aUsersConnectionsAreCountedOverAllVhosts() throws Exception {
        VirtualHost elsewhere = VirtualHost.create(broker());
        elsewhere.permit(user, ALL, ALL, ALL);
        user.limit("max-connections", 1);

        try (Client only = vhost.connect(user)) {
            elsewhere
                    .awaitRefusalOf(user)
                    .closesConnection(530, "connection.open")
                    .mentioning(user.name(), "user connection limit (1) is reached");
            elsewhere.connect().close();

            only.disconnect();
            elsewhere.awaitAdmissionOf(user).close();
        }
    }

    @Test
    void clearingAUsersLimitLetsItIn() throws Exception {
        user.limit("max-connections", 0);
        vhost.awaitRefusalOf(user).closesConnection(530);

        user.clearLimit("max-connections");

        vhost.connect(user).close();
    }

    @Test
    void aChannelOverTheUsersLimitClosesOnlyItsOwnConnection() throws Exception {
        try (Client first = vhost.connect(user);
                Client second = vhost.connect(user)) {
            user.limit("max-channels", 2);

            assertThatThrownBy(second::newChannel).isInstanceOf(IOException.class);

            Refusal.awaitOn(second.connection())
                    .closesConnection(530)
                    .saying(
                            "number of channels opened for user '%s' has reached the maximum allowed user limit of (2)",
                            user.name());
            assertThat(first.keptOfFive(first.queue())).isEqualTo(5);
            vhost.awaitAdmissionOf(user).close();
        }
    }
}
