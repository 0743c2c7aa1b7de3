package io.warren.metrics;

import io.warren.api.BrokerException;
import io.warren.api.admin.Admin;
import io.warren.api.admin.Administration;
import io.warren.api.definition.Role;
import io.warren.api.session.Broker;
import io.warren.http.Credentials;
import io.warren.http.HttpException;
import io.warren.spi.config.MetricsSettings;
import io.warren.spi.config.Settings;
import java.net.InetAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;

/**
 * Decides who may scrape. Metrics name every virtual host, queue and client, so unless the settings say otherwise only this
 * machine gets them without logging in.
 */
final class Gate {
    private final Broker broker;
    private final Administration administration;
    private final Optional<Boolean> authentication;

    Gate(Broker broker, Administration administration, Settings settings) {
        this.broker = broker;
        this.administration = administration;
        this.authentication = settings.find(MetricsSettings.AUTHENTICATION);
    }

    /** @throws HttpException 401, the same whatever was wrong with the login */
    Admin admit(InetAddress client, Optional<Credentials> credentials) {
        if (!authentication.orElse(!client.isLoopbackAddress())) {
            return administration.unrestricted();
        }
        return credentials
                .flatMap(given -> logIn(given, client))
                .filter(admin -> admin.has(Role.MONITORING))
                .orElseThrow(() -> new HttpException(
                        401,
                        "log in as a user with the monitoring tag, or set prometheus.authentication.enabled = false",
                        Map.of("WWW-Authenticate", "Basic realm=\"Warren metrics\"")));
    }

    private Optional<Admin> logIn(Credentials credentials, InetAddress client) {
        try {
            return Optional.of(administration.as(broker.authenticate(credentials.user(), credentials.password(), client)
                    .toCompletableFuture()
                    .join()));
        } catch (BrokerException | CompletionException e) {
            if (BrokerException.unwrap(e) instanceof BrokerException) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
