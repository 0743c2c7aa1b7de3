package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.net.ConnectException;
import java.util.List;
import org.junit.jupiter.api.Test;

class NodeIT extends CtlTest {
    @Test
    void aHealthyNodePassesItsChecks() throws Exception {
        for (String check :
                List.of("check_running", "check_alarms", "check_port_connectivity", "check_virtual_hosts")) {
            assertThat(ctl("-s", check)).isEmpty();
        }
        ctl("check_port_listener", String.valueOf(broker.port()));
        assertThat(fails(69, "check_protocol_listener", "mqtt")).contains("amqp");
    }

    @Test
    void reportsDescribeThisNode() throws Exception {
        assertThat(ctl("status")).contains("OS PID: " + broker.pid(), "Node name: " + broker.nodeName());
        assertThat(ctl("status", "--formatter", "json"))
                .singleElement()
                .asString()
                .contains("\"pid\":" + broker.pid(), "\"port\":" + broker.port());
        assertThat(ctl("cluster_status", "--formatter", "json").get(0))
                .contains("\"running_nodes\":[\"" + broker.nodeName() + "\"]");
        assertThat(ctl("environment")).contains("listeners.tcp.default = 127.0.0.1:" + broker.port());
    }

    @Test
    void limitsRaiseAndClearAlarms() throws Exception {
        try {
            ctl("set_vm_memory_high_watermark", "absolute", "1kB");
            ctl("set_disk_free_limit", "1000PB");
            await().until(() -> ctl("-q", "alarms").size() == 2);
            assertThat(fails(69, "check_local_alarms")).contains("Memory alarm", "Free disk space alarm");
        } finally {
            ctl("set_vm_memory_high_watermark", "0.4");
            ctl("set_disk_free_limit", "mem_relative", "0.001");
        }
        await().until(() -> broker.ctl("check_local_alarms").exitCode() == 0);
        assertThat(fails(65, "set_disk_free_limit", "lots")).contains("lots");
    }

    @Test
    void stopAppShutsClientsOutUntilStartApp() throws Exception {
        try {
            ctl("stop_app");
            assertThatThrownBy(broker.connectionFactory()::newConnection).isInstanceOf(ConnectException.class);
            fails(69, "check_running");
            fails(69, "await_startup", "-t", "1");
            ctl("ping");
        } finally {
            ctl("start_app");
        }
        broker.connectionFactory().newConnection().close();
    }
}
