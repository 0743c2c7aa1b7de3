package io.warren.management;

import io.warren.http.HttpException;
import io.warren.http.Request;
import java.util.Set;

/** Refuses what a page of another site has a browser send, since the browser adds any login that it remembers. */
final class CrossSite {
    private static final Set<String> OWN = Set.of("same-origin", "none");

    private CrossSite() {}

    static void refuse(Request request) {
        // Sec-Fetch-Site holds behind a proxy that rewrites Host, but browsers send it only over HTTPS and to
        // localhost.
        boolean own = request.header("Sec-Fetch-Site")
                .map(OWN::contains)
                .or(() -> request.header("Origin").map(origin -> isHost(origin, request)))
                .orElse(true);
        if (!own) {
            throw new HttpException(403, "requests from pages of another site are refused");
        }
    }

    private static boolean isHost(String origin, Request request) {
        return request.header("Host")
                .filter(host -> origin.equalsIgnoreCase("http://" + host) || origin.equalsIgnoreCase("https://" + host))
                .isPresent();
    }
}
