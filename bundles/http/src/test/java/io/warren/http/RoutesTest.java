package io.warren.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutesTest {
    private final Routes<String> routes = new Routes<>(List.of(
            new Route<>("GET", "/queues/special", "special"),
            new Route<>("GET", "/queues/{name}", "show"),
            new Route<>("PUT", "/queues/{name}", "declare"),
            new Route<>("POST", "/queues/{name}/get", "get")));

    @Test
    void segmentsAreDecodedAfterSplitting() {
        assertThat(Segments.of("/a%2Fb/c+d%20%C3%A9//e/")).containsExactly("a/b", "c+d é", "", "e");
        assertThat(Segments.of("/")).isEmpty();
        assertThat(Segments.of("/" + Segments.encode("a/b +%é?"))).containsExactly("a/b +%é?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/%", "/%2", "/%zz", "/%ff", "queues"})
    void aMalformedPathIsRefused(String path) {
        assertThatThrownBy(() -> Segments.of(path)).hasFieldOrPropertyWithValue("status", 400);
    }

    @Test
    void theFirstRouteThatFitsWins() {
        assertThat(routes.match("HEAD", List.of("queues", "special")).target()).isEqualTo("special");
        assertThat(routes.match("POST", List.of("queues", "", "get")))
                .isEqualTo(new Routes.Match<>("get", Map.of("name", "")));
    }

    @Test
    void anUnknownPathAndAnUnknownMethodAreToldApart() {
        assertThatThrownBy(() -> routes.match("GET", List.of("other"))).hasFieldOrPropertyWithValue("status", 404);
        assertThatThrownBy(() -> routes.match("DELETE", List.of("queues", "q")))
                .hasFieldOrPropertyWithValue("status", 405)
                .hasFieldOrPropertyWithValue("headers", Map.of("Allow", "GET, HEAD, PUT"));
    }
}
