package io.warren.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.ReplyCode;
import io.warren.api.admin.Admin;
import io.warren.api.admin.Administration;
import io.warren.api.definition.Role;
import io.warren.api.session.Broker;
import io.warren.api.session.Login;
import io.warren.http.Credentials;
import io.warren.http.HttpException;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest {
    /** Every user's password is {@code right}, and its one tag is its name. */
    private static final Broker BROKER = fake(
            Broker.class,
            arguments -> arguments[1].equals("right")
                    ? CompletableFuture.<Login>completedFuture(() -> (String) arguments[0])
                    : CompletableFuture.failedFuture(ReplyCode.ACCESS_REFUSED.because("wrong password")));

    private static final Administration ADMINISTRATION = fake(
            Administration.class,
            login -> fake(Admin.class, role -> ((Role) role[0]).isGrantedBy(List.of(((Login) login[0]).user()))));

    private static <T> T fake(Class<T> type, Function<Object[], Object> answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> answer.apply(arguments)));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
                 , 127.0.0.1,              ,      , true
                 , ::1,                    ,      , true
                 , 192.0.2.1,              ,      , false
                 , 192.0.2.1, monitoring,    right, true
                 , 192.0.2.1, administrator, right, true
                 , 192.0.2.1, monitoring,    wrong, false
                 , 192.0.2.1, policymaker,   right, false
            false, 192.0.2.1,              ,      , true
            true,  127.0.0.1,              ,      , false
            true,  127.0.0.1, monitoring,    right, true
            """)
    void admits(String setting, String address, String user, String password, boolean admitted) throws IOException {
        Gate gate = new Gate(
                BROKER,
                ADMINISTRATION,
                Settings.of(setting == null ? Map.of() : Map.of("prometheus.authentication.enabled", setting)));
        InetAddress client = InetAddress.getByName(address);
        Optional<Credentials> credentials = Optional.ofNullable(user).map(name -> new Credentials(name, password));
        if (admitted) {
            assertThat(gate.admit(client, credentials)).isNotNull();
        } else {
            assertThatThrownBy(() -> gate.admit(client, credentials))
                    .isInstanceOfSatisfying(
                            HttpException.class,
                            refusal -> assertThat(refusal.status()).isEqualTo(401));
        }
    }
}
