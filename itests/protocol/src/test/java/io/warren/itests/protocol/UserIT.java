package io.warren.itests.protocol;

import static io.warren.itests.harness.Http.path;
import static io.warren.itests.protocol.support.Fixtures.properties;
import static io.warren.itests.protocol.support.Fixtures.utf8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.rabbitmq.client.AuthenticationFailureException;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Refusal;
import io.warren.itests.protocol.support.User;
import io.warren.itests.protocol.support.VirtualHostTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class UserIT extends VirtualHostTest {
    @Test
    void aNewPasswordReplacesTheOldOneAndLeavesConnectionsOpen() throws Exception {
        User old = vhost.newUser();
        try (Client earlier = vhost.connect(old)) {
            User changed = old.withNewPassword();

            assertCannotLogIn(old);
            vhost.connect(changed).close();
            assertThat(earlier.keptOfFive(earlier.queue())).isEqualTo(5);
        }
    }

    @Test
    void aUserWithNoPasswordCannotLogInWithAnEmptyOne() {
        var user = new User(broker(), vhost.newUser().name(), "");

        broker().management()
                .put(path("/api/users/%s", user.name()), Map.of("password_hash", "", "tags", ""))
                .ok();

        assertCannotLogIn(user);
    }

    @Test
    void deletingAUserClosesItsConnectionsAndNoOthers() throws Exception {
        User user = vhost.newUser();
        try (Client first = vhost.connect(user);
                Client second = vhost.connect(user)) {
            awaitConnections(3);

            user.delete();

            for (Client closed : List.of(first, second)) {
                Refusal.awaitOn(closed.connection()).closesConnection(320).saying("user '%s' is deleted", user.name());
            }
        }
        assertCannotLogIn(user);
        assertThat(client.exchangeExists("amq.direct")).isTrue();
    }

    @Test
    void aUserMadeAgainHasNoneOfItsOldPermissions() {
        User user = vhost.newUser();
        user.delete();

        vhost.awaitRefusalOf(user.withNewPassword()).closesConnection(530);
    }

    @Test
    void anImpersonatorMayPublishAsAnyone() throws Exception {
        String queue = client.queue();
        try (Client impersonator = vhost.connect(vhost.newUser("impersonator"))) {
            impersonator.publish(queue, properties().userId("somebody"), "body");

            assertThat(impersonator.get(queue).properties().getUserId()).isEqualTo("somebody");
        }
    }

    @Test
    void anAdministratorIsNoImpersonator() throws Exception {
        User user = vhost.newUser("administrator");
        try (Client administrator = vhost.connect(user)) {
            administrator
                    .refusalOf(ch ->
                            ch.basicPublish("", "", properties().userId("guest").build(), utf8("")))
                    .closesChannel(406, "basic.publish")
                    .saying("user_id property set to 'guest' but authenticated user was '%s'", user.name());
        }
    }

    private void assertCannotLogIn(User user) {
        assertThatThrownBy(() -> vhost.connect(user)).isInstanceOf(AuthenticationFailureException.class);
    }
}
