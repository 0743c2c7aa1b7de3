package io.warren.itests.management;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.harness.Http;
import io.warren.management.ManagementApi;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Walks the real route table, so a new route is held to these rules without being named here. */
class EveryRouteIT {
    private static final List<String> ROUTES = ManagementApi.routeNames();
    private static final List<String> TAGS =
            List.of("none", "impersonator", "management", "policymaker", "monitoring", "administrator");

    /** What docs/http-api.md lets each tag reach outside its own virtual hosts. */
    private static final Map<String, String> REACH = Map.of(
            "management", "",
            "policymaker", "GET /api/global-parameters.*",
            "monitoring",
                    "GET /api/(nodes|vhosts|vhost-limits|policies|operator-policies|queues|exchanges|bindings|connections|channels|consumers)(?!.*permissions).*");

    /** What needs a permission in the virtual host, whatever the tag. */
    private static final String MESSAGING =
            "(PUT|POST|DELETE) /api/(queues|exchanges|bindings)/(?!.*actions|quorum/).*|GET /api/aliveness-test.*";

    /** What a single node can only refuse. */
    private static final String REMOVING_REPLICAS = "DELETE /api/queues/quorum/.*";

    private static final String OF_CLUSTERS = "\\w+ /api/(partition-.*|heal)";

    private static Broker broker;
    private static SecretHost secrets;

    private final SoftAssertions softly = new SoftAssertions();

    @BeforeAll
    static void start() {
        broker = BrokerKind.WARREN.builder().start();
        secrets = new SecretHost(broker);
        Http owner = broker.management();
        owner.put("/api/vhosts/own", "").ok();
        for (String tag : TAGS) {
            owner.put("/api/users/" + tag, Map.of("password", tag, "tags", tag.equals("none") ? "" : tag))
                    .ok();
            owner.put("/api/permissions/own/" + tag, Map.of("configure", ".*", "write", ".*", "read", ".*"))
                    .ok();
        }
    }

    @AfterAll
    static void stop() {
        secrets.leave();
        broker.close();
    }

    @BeforeEach
    void furnish() throws Exception {
        secrets.furnish();
    }

    /** Without this, the other tests could pass on requests that are merely malformed. */
    @Test
    void everyRequestOfTheWalkWorksForTheOwner() throws Exception {
        for (String route : ROUTES) {
            Http.Response answer = secrets.call(broker.management(), route);
            if (route.matches(REMOVING_REPLICAS)) {
                softly.assertThat(answer.body()).as(route).contains("the last replica cannot be removed");
            } else if (route.matches(OF_CLUSTERS)) {
                softly.assertThat(answer.body()).as(route).contains("this node runs alone");
            } else {
                softly.assertThat(answer.status())
                        .as(route + " " + answer.body())
                        .isBetween(200, 204);
            }
            if (!route.startsWith("GET")) {
                secrets.furnish();
            }
        }
        softly.assertAll();
    }

    @Test
    void everyRouteRefusesThoseWithoutALoginOrAManagementTag() {
        List<String> before = secrets.state();
        Http nobody = Http.at(broker.managementUri());
        for (Http client : List.of(nobody, nobody.as("guest", "wrong"), as("none"), as("impersonator"))) {
            for (String route : ROUTES) {
                Http.Response answer = secrets.call(client, route);
                softly.assertThat(answer.status()).as(route).isEqualTo(401);
                softly.assertThat(answer.body()).as(route).doesNotContain("secret");
            }
        }
        softly.assertThat(secrets.state()).isEqualTo(before);
        softly.assertAll();
    }

    @ParameterizedTest
    @ValueSource(strings = {"management", "policymaker", "monitoring"})
    void aTagReachesNoFurtherThanDocumented(String tag) {
        List<String> before = secrets.state();
        for (String route : ROUTES) {
            Http.Response answer = secrets.call(as(tag), route);
            softly.assertThat(answer.body()).as(route).doesNotContain("secret-payload", "secret-uri", "password_hash");
            if (route.matches(REACH.get(tag))) {
                softly.assertThat(answer.status()).as(route).isEqualTo(200);
            } else {
                assertTellsNothing(tag, route, answer);
            }
        }
        softly.assertThat(secrets.state()).isEqualTo(before);
        softly.assertAll();
    }

    @Test
    void anAdministratorNeedsAPermissionForMessagesAndTopology() {
        List<String> before = secrets.state();
        for (String route : ROUTES) {
            if (route.matches(MESSAGING)) {
                softly.assertThat(secrets.call(as("administrator"), route).status())
                        .as(route)
                        .isEqualTo(401);
            } else if (route.startsWith("GET") && !route.matches(OF_CLUSTERS)) {
                Http.Response answer = secrets.call(as("administrator"), route);
                softly.assertThat(answer.status()).as(route).isEqualTo(200);
                softly.assertThat(answer.body()).as(route).doesNotContain("secret-payload", "secret-password");
            }
        }
        softly.assertThat(secrets.state()).isEqualTo(before);
        softly.assertAll();
    }

    /** A refusal may repeat the names that were asked for, but it must be the same for things that do not exist. */
    private void assertTellsNothing(String tag, String route, Http.Response answer) {
        softly.assertThat(answer.status()).as(route).isLessThan(500);
        if (answer.status() < 300) {
            softly.assertThat(answer.body()).as(route).doesNotContain("secret", " -> ");
        }
        // Monitoring sees what exists anyway.
        if (route.contains("{") && !tag.equals("monitoring")) {
            Http.Response other = secrets.callOnAbsent(as(tag), route);
            softly.assertThat(answer.status() + answer.body()).as(route).isEqualTo(other.status() + other.body());
        }
    }

    private static Http as(String tag) {
        return broker.management().as(tag, tag);
    }
}
