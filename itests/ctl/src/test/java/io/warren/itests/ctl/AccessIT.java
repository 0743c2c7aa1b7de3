package io.warren.itests.ctl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AuthenticationFailureException;
import com.rabbitmq.client.ConnectionFactory;
import org.junit.jupiter.api.Test;

class AccessIT extends CtlTest {
    @Test
    void aUserLogsInWithTheLatestPassword() throws Exception {
        succeeds(withInput("pässword\n", "add_user", unique));
        ctl("set_permissions_globally", unique, "", "", ".*");
        ConnectionFactory factory = broker.connectionFactory();
        factory.setUsername(unique);
        factory.setPassword("pässword");
        factory.newConnection().close();

        ctl("change_password", unique, "--", "-new");
        assertThatThrownBy(factory::newConnection).isInstanceOf(AuthenticationFailureException.class);
        assertThat(ctl("authenticate_user", unique, "--", "-new")).endsWith("Success");

        ctl("clear_password", unique);
        assertThat(fails(65, "authenticate_user", unique, "--", "-new")).contains("failed to authenticate");
        assertThat(fails(70, "add_user", unique, "again")).contains("exists");
        ctl("delete_user", unique);
        assertThat(fails(67, "delete_user", unique)).contains(unique);
    }

    @Test
    void tagsAndLimitsAreListed() throws Exception {
        ctl("add_user", unique, "secret");
        ctl("set_user_tags", unique, "monitoring", "night");
        ctl("set_user_limits", unique, "{\"max-connections\":3,\"max-channels\":9}");
        ctl("clear_user_limits", unique, "max-channels");

        assertThat(ctl("list_users"))
                .startsWith("Listing users ...", "user\ttags")
                .contains(unique + "\t[monitoring, night]");
        assertThat(ctl("list_users", "--formatter", "json"))
                .contains(",{\"user\":\"" + unique + "\",\"tags\":[\"monitoring\",\"night\"]}");
        assertThat(ctl("-q", "list_user_limits", "--user", unique)).containsExactly("{\"max-connections\":3}");
    }

    @Test
    void permissionsAreSetListedAndCleared() throws Exception {
        ownHost();
        ctl("set_topic_permissions", "-p", unique, "guest", "amq.topic", "^w", "^r");

        assertThat(ctl("-q", "list_permissions", "-p", unique))
                .containsExactly("user\tconfigure\twrite\tread", "guest\t.*\t.*\t.*");
        assertThat(ctl("-s", "list_user_topic_permissions", "guest")).contains(unique + "\tamq.topic\t^w\t^r");

        ctl("clear_topic_permissions", "-p", unique, "guest");
        ctl("clear_permissions", "-p", unique, "guest");
        assertThat(ctl("-q", "list_topic_permissions", "-p", unique)).isEmpty();
        assertThat(ctl("-s", "list_user_permissions", "guest")).noneMatch(row -> row.startsWith(unique));
        fails(67, "set_permissions", "nobody", "", "", "");
        fails(69, "set_permissions", "-p", "nowhere", "guest", "", "", "");
    }

    @Test
    void aVirtualHostKeepsTheSettingsThatAChangeLeavesOut() throws Exception {
        ctl("add_vhost", unique, "--description", "Zürich", "--tags", "a, b");
        ctl("update_vhost_metadata", unique, "--tags", "c");
        ctl("trace_on", "-p", unique);
        ctl("set_vhost_limits", "-p", unique, "{\"max-queues\":5}");

        assertThat(ctl("-s", "list_vhosts", "name", "description,tags", "tracing"))
                .contains(unique + "\tZürich\t[c]\ttrue");
        assertThat(ctl("-s", "list_vhost_limits", "--global")).contains(unique + "\t{\"max-queues\":5}");
        ctl("delete_vhost", unique);
        fails(65, "delete_vhost", unique);
    }
}
