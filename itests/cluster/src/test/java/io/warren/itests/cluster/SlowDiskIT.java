package io.warren.itests.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.Channel;
import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Cluster;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

/** A kill leaves unsynced writes in the page cache, so only a disk that holds back its syncs shows what a confirm waits for. */
class SlowDiskIT extends ClusterTest {
    @Test
    void aSingleNodeConfirmsOnlyAfterItsSync() throws Exception {
        Cluster cluster = clusters.own(BrokerKind.WARREN.cluster(1).withFaults().build());
        Broker node = cluster.node(0);
        Cluster.makeStandalone(node);
        node.start();
        String queue = declare(node, "classic");
        Channel channel = channel(node);
        channel.confirmSelect();

        cluster.disk(node).stall();
        send(channel, queue, "a");
        assertThatThrownBy(() -> channel.waitForConfirms(500)).isInstanceOf(TimeoutException.class);

        cluster.disk(node).heal();
        assertThat(channel.waitForConfirms(PATIENCE_MILLIS)).isTrue();
    }
}
