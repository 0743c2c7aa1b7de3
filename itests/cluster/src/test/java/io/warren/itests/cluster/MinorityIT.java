package io.warren.itests.cluster;

import static io.warren.itests.cluster.Status.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.Cluster;
import io.warren.itests.harness.Route;
import java.net.ConnectException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a node does, and refuses to do, while it is cut off from the majority and no strategy pauses it. */
class MinorityIT extends ClusterTest {
    private Cluster cluster;
    private Broker lonely;

    @BeforeEach
    void chooseANode() {
        cluster = clusters.shared();
        lonely = cluster.node(0);
    }

    @Test
    void withoutItsMajorityAQueueConfirmsAndDeliversNothingUntilItReturns() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String queue = declare(lonely, "quorum");
        publish(lonely, queue, "held", "stored");
        Channel consuming = channel(lonely);
        consuming.basicQos(1);
        var inbox = new Inbox(consuming, queue, false);
        var held = inbox.next();
        List<Channel> publishers = List.of(confirming(lonely), confirming(cluster.node(1)));

        cluster.nodes().forEach(node -> cluster.network().isolate(node, Route::cut));
        awaitAlone();
        inbox.ack(held);
        for (Channel publisher : publishers) {
            send(publisher, queue, "waiting");
            assertUnanswered(publisher);
        }
        inbox.assertQuiet();

        cluster.network().heal();
        for (Channel publisher : publishers) {
            assertThat(publisher.waitForConfirms(PATIENCE_MILLIS)).isTrue();
        }
        assertThat(Inbox.text(inbox.next())).isIn("held", "stored");
        consuming.close();
        eventually().until(() -> consuming.getConnection().createChannel().messageCount(queue) >= 3);
        assertThat(takeAll(lonely, queue)).endsWith("stored", "waiting", "waiting");
    }

    @Test
    void withoutZooKeepersMajorityOnlyWhatChangesNothingDurableWorks() throws Exception {
        strategies.keepEveryNodeServing(cluster);
        String classic = declare(lonely, "classic");
        String refused = newName();
        cluster.network().isolate(lonely, Route::cut);
        awaitAlone();
        Channel channel = channel(lonely);

        channel.queueDeclare(classic, true, false, false, Map.of("x-queue-type", "classic"));
        publish(lonely, classic, "a");
        assertThat(takeAll(lonely, classic)).containsExactly("a");

        String exclusive = channel.queueDeclare().getQueue();
        channel.queueBind(exclusive, "amq.fanout", "");
        channel.basicPublish("amq.fanout", "", null, new byte[] {'b'});
        assertThat(new Inbox(channel, exclusive, true).next(1)).containsExactly("b");

        assertThatThrownBy(() -> channel.queueDeclare(refused, true, false, false, null))
                .rootCause()
                .hasMessageContaining("majority");

        String meanwhile = eventually().until(() -> declare(cluster.node(1), "classic"), name -> true);
        cluster.network().heal();
        eventually()
                .untilAsserted(() -> assertThat(Status.queueNames(lonely))
                        .contains(meanwhile)
                        .doesNotContain(refused));
    }

    @Test
    void aNodeThatRestartsWhileCutOffWaitsAndFoundsNothing() throws Exception {
        String queue = declare(lonely, "quorum");
        cluster.network().isolate(lonely, Route::cut);
        lonely.kill();
        lonely.launch();
        publish(cluster.node(1), queue, "a");

        Status.awaitWaiting(lonely);
        assertThatThrownBy(() -> channel(lonely)).isInstanceOf(ConnectException.class);

        cluster.heal();
        assertThat(takeAll(lonely, queue)).containsExactly("a");
    }

    private void awaitAlone() {
        eventually().until(() -> Status.running(lonely).equals(List.of(lonely.nodeName())));
    }
}
