package io.warren.core;

import io.warren.api.ReplyCode;
import io.warren.api.admin.Admin;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoppingTest {
    @Test
    void aChangeThatComesTooLateIsRefusedWithTheReason(@TempDir Path folder) throws Exception {
        TestNode node = new TestNode(folder, Map.of());
        Admin admin = node.admin();
        node.close();

        BrokerFixture.assertRefused(
                ReplyCode.CONNECTION_FORCED, () -> admin.hosts().delete("/"));
    }
}
