package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.admin.Admin;
import io.warren.api.admin.ClusterAdmin;
import io.warren.api.definition.User;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The membership commands on a node that is in no cluster. */
class ResetTest extends BrokerFixture {
    @Test
    void aResetLeavesOnlyTheDefaults() throws IOException {
        Admin admin = node.admin();
        client.declareQueue("q", "classic");
        client.publish("", "q");
        admin.users().put("ann", user -> user);

        assertThatThrownBy(() -> admin.cluster().reset(true)).hasMessageContaining("stop_app");
        assertThat(client.count("q")).isOne();

        admin.node().stopServing();
        admin.cluster().reset(false);
        restart(Map.of());

        assertThat(node.admin().topology().queues(null)).isEmpty();
        assertThat(node.admin().users().list()).extracting(User::name).containsExactly("guest");
    }

    @Test
    void whatNeedsAClusterIsRefusedWithTheReason() {
        client.declareQueue("q", "classic");
        ClusterAdmin cluster = node.admin().cluster();
        node.admin().node().stopServing();

        assertThatThrownBy(() -> cluster.join("other@host", true)).hasMessageContaining("WARREN_CLUSTER_SECRET");
        assertThatThrownBy(() -> cluster.join("other", true)).hasMessageContaining("name@host");
        assertThatThrownBy(() -> cluster.forget("other@host")).hasMessageContaining("runs alone");
        assertThatThrownBy(() -> cluster.forget(cluster.members().get(0).name()))
                .hasMessageContaining("itself");
        assertThat(node.admin().topology().queues(null)).hasSize(1);
    }
}
