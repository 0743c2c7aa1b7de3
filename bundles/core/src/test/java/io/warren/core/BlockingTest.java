package io.warren.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.admin.NodeAdmin;
import org.junit.jupiter.api.Test;

class BlockingTest extends BrokerFixture {
    @Test
    void aPublisherIsBlockedOnceAndUnblockedWhenTheLastAlarmClears() {
        NodeAdmin limits = node.admin().node();
        limits.setDiskFreeLimit(Long.MAX_VALUE);
        assertThat(client.admitsPublish()).isFalse();
        limits.setMemoryLimit(0);
        limits.setDiskFreeLimit(0);
        assertThat(client.admitsPublish()).isFalse();

        limits.setMemoryLimit(Long.MAX_VALUE);
        assertThat(client.awaitEvents(2)).containsExactly("blocked: low on disk", "unblocked");
        assertThat(client.admitsPublish()).isTrue();
    }
}
