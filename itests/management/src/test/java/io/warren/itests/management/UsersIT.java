package io.warren.itests.management;

import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Connection;
import io.warren.itests.harness.Http;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UsersIT extends InOwnHost {
    private final String user = "user-" + id;

    @BeforeEach
    void createUser() {
        assertThat(put("/api/users/" + user, "{'password':'pä:ss','tags':'management'}")
                        .status())
                .isEqualTo(201);
    }

    @AfterEach
    void deleteUser() {
        delete("/api/users/" + user);
    }

    @Test
    void aChangeToAUserHoldsFromTheNextRequest() {
        Http theirs = api.as(user, "pä:ss");
        assertThat(theirs.get("/api/whoami").json()).isEqualTo(json("{'name':'" + user + "','tags':['management']}"));
        assertRefused(put("/api/users/" + user, "{}"), 400, "tags_not_present");
        assertThat(put("/api/users/" + user, "{'password':'pä:ss','tags':[]}").status())
                .isEqualTo(204);
        assertThat(theirs.get("/api/whoami").status()).isEqualTo(401);

        assertThat(post("/api/users/bulk-delete", "{'users':['nobody','" + user + "']}")
                        .status())
                .isEqualTo(204);
        assertThat(status("/api/users/" + user)).isEqualTo(404);
    }

    @Test
    void permissionsAreListedByHostAndByUser() {
        assertThat(get("/api/users/without-permissions").findValuesAsText("name"))
                .contains(user)
                .doesNotContain("guest");
        permit(user);
        assertThat(get("/api/vhosts/{v}/permissions").findValuesAsText("user")).containsExactly("guest", user);
        assertThat(get("/api/users/" + user + "/permissions")).containsExactly(get("/api/permissions/{v}/" + user));
        assertRefused(
                put("/api/permissions/nowhere/" + user, "{'configure':'','write':'','read':''}"), 400, "not_found");
        assertThat(delete("/api/permissions/{v}/" + user)).isEqualTo(204);
        assertThat(delete("/api/permissions/{v}/" + user)).isEqualTo(404);
    }

    @Test
    void aTopicPermissionLimitsPublishing() {
        permit(user);
        put("/api/topic-permissions/{v}/" + user, "{'exchange':'amq.topic','write':'^a','read':''}")
                .ok();
        Function<String, Integer> publish = key -> api.as(user, "pä:ss")
                .post(path("/api/exchanges/{v}/amq.topic/publish"), Map.of("routing_key", key, "payload", ""))
                .status();
        assertThat(publish.apply("a")).isEqualTo(200);
        assertThat(publish.apply("b")).isEqualTo(401);
        assertThat(delete("/api/topic-permissions/{v}/" + user + "/amq.topic")).isEqualTo(204);
        assertThat(publish.apply("b")).isEqualTo(200);
    }

    @Test
    void limitsAreSetEnforcedAndCleared() {
        put("/api/vhost-limits/{v}/max-queues", "{'value':0}").ok();
        assertRefused(put("/api/queues/{v}/q", "{}"), 400, "limit");
        assertRefused(put("/api/vhost-limits/{v}/max-cats", "{'value':1}"), 400, "max-cats");
        assertThat(delete("/api/vhost-limits/{v}/max-queues")).isEqualTo(204);
        assertThat(get("/api/vhost-limits/{v}")).isEmpty();

        put("/api/user-limits/" + user + "/max-channels", "{'value':7}").ok();
        assertThat(get("/api/user-limits/" + user))
                .isEqualTo(json("[{'user':'" + user + "','value':{'max-channels':7}}]"));
    }

    @Test
    void aUserSeesAndClosesItsOwnConnections() throws Exception {
        permit(user);
        Http theirs = api.as(user, "pä:ss");
        try (Connection other = connect("guest", "guest")) {
            var closed = new CompletableFuture<String>();
            connect(user, "pä:ss").addShutdownListener(cause -> closed.complete(cause.getMessage()));
            assertThat(theirs.get("/api/connections").json().findValuesAsText("user"))
                    .containsExactly(user);

            theirs.withHeader("X-Reason", "time to go")
                    .delete("/api/connections/username/" + user)
                    .ok();
            assertThat(closed.get(10, TimeUnit.SECONDS)).contains("CONNECTION_FORCED", "time to go");
            assertThat(other.createChannel().isOpen()).isTrue();
        }
    }
}
