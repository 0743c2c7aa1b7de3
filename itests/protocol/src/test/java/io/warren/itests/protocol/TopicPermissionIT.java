package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.utf8;
import static io.warren.itests.protocol.support.VirtualHost.ALL;
import static io.warren.itests.protocol.support.VirtualHost.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Refusal;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHost;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TopicPermissionIT extends VirtualHostTest {
    private static final String TOPIC = "amq.topic";

    @AutoClose
    private Client limited;

    private User user;
    private String everything;

    @BeforeEach
    void connectUser() throws Exception {
        user = vhost.newUser();
        limited = vhost.connect(user);
        everything = client.queueBoundTo(TOPIC, "#");
    }

    @Test
    void writeIsMatchedAgainstThePublishKey() throws Exception {
        vhost.permitTopics(user, TOPIC, "^eu\\.", NONE);

        limited.publishTo(TOPIC, "eu.orders", "allowed");

        assertRefused(publishing("us.orders"), "us.orders");
        assertThat(limited.drain(everything)).containsExactly("allowed");
    }

    @Test
    void eachKeyOnAChannelIsChecked() throws Exception {
        vhost.permitTopics(user, TOPIC, "^eu\\.", NONE);
        limited.publishTo(TOPIC, "eu.orders", "allowed");

        Refusal.of(limited.channel(), publishing("us.orders")).closesChannel(403, "basic.publish");
    }

    @Test
    void readIsMatchedAgainstTheBindingKey() throws Exception {
        vhost.permitTopics(user, TOPIC, NONE, "^eu\\.");

        String queue = limited.queueBoundTo(TOPIC, "eu.#");

        assertRefused(ch -> ch.queueBind(queue, TOPIC, "#"), "#");
        assertRefused(ch -> ch.queueUnbind(everything, TOPIC, "#"), "#");
        assertRefused(ch -> ch.exchangeBind("amq.fanout", TOPIC, "*.orders"), "*.orders");
        client.publishTo(TOPIC, "eu.orders", "eu");
        client.publishTo(TOPIC, "us.orders", "us");
        assertThat(client.drain(queue)).containsExactly("eu");
    }

    @Test
    void theUserAndVhostAreSubstituted() throws Exception {
        vhost.permitTopics(user, TOPIC, "^{vhost}\\.{username}$", "^{username}\\.");
        String own = vhost.name() + "." + user.name();

        limited.queueBoundTo(TOPIC, user.name() + ".#");
        limited.publishTo(TOPIC, own, "allowed");

        assertRefused(publishing(vhost.name() + ".guest"), vhost.name() + ".guest");
        assertRefused(ch -> ch.queueBind(everything, TOPIC, "guest.#"), "guest.#");
        assertThat(limited.drain(everything)).containsExactly("allowed");
    }

    @Test
    void otherExchangesUsersAndVhostsAreUnrestricted() throws Exception {
        VirtualHost elsewhere = VirtualHost.create(broker());
        elsewhere.permit(user, ALL, ALL, ALL);
        vhost.permitTopics(user, TOPIC, NONE, NONE);

        assertUnrestricted(limited, client.exchange("topic"));
        assertUnrestricted(client, TOPIC);
        try (Client there = elsewhere.connect(user)) {
            assertUnrestricted(there, TOPIC);
        }
    }

    @Test
    void onlyTopicExchangesAreRestricted() throws Exception {
        vhost.permitTopics(user, "amq.direct", NONE, NONE);

        assertUnrestricted(limited, "amq.direct");
    }

    @Test
    void clearingLiftsTheRestriction() throws Exception {
        vhost.permitTopics(user, TOPIC, NONE, NONE);
        assertRefused(publishing("key"), "key");

        vhost.delete("topic-permissions", user.name());

        assertUnrestricted(limited, TOPIC);
    }

    @Test
    void theOrdinaryPermissionIsStillNeeded() throws Exception {
        vhost.permitTopics(user, TOPIC, ALL, ALL);
        vhost.permit(user, ALL, NONE, ALL);

        limited.refusalOf(publishing("key")).closesChannel(403).mentioning("access to exchange 'amq.topic'");
    }

    private static Refusal.Action publishing(String key) {
        return ch -> ch.basicPublish(TOPIC, key, null, utf8("refused"));
    }

    private static void assertUnrestricted(Client who, String exchange) throws IOException {
        String queue = who.queueBoundTo(exchange, "key");
        who.publishTo(exchange, "key", "body");
        assertThat(who.drain(queue)).containsExactly("body");
    }

    private void assertRefused(Refusal.Action action, String key) throws Exception {
        limited.refusalOf(action)
                .closesChannel(403)
                .mentioning("access to topic '%s' in exchange 'amq.topic' in vhost '%s' refused for user '%s'"
                        .formatted(key, vhost.name(), user.name()));
    }
}
