package io.warren.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.ReplyCode;
import io.warren.api.session.Login;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import java.net.InetAddress;
import java.security.MessageDigest;

/** The one user that the node's settings name. */
final class ConfiguredUser {
    private record Authenticated(String user) implements Login {}

    private final String name;
    private final byte[] password;
    private final boolean loopbackOnly;

    ConfiguredUser(Settings settings) {
        this.name = settings.get(NodeSettings.DEFAULT_USER);
        this.password = settings.get(NodeSettings.DEFAULT_PASS).getBytes(UTF_8);
        this.loopbackOnly = NodeSettings.loopbackUsers(settings).contains(name);
    }

    Login authenticate(String user, String offered, InetAddress client) {
        boolean passwordMatches = MessageDigest.isEqual(offered.getBytes(UTF_8), password);
        if (!user.equals(name) || !passwordMatches) {
            throw ReplyCode.ACCESS_REFUSED.because("user '" + user + "' is unknown or gave the wrong password");
        }
        if (loopbackOnly && !client.isLoopbackAddress()) {
            throw ReplyCode.ACCESS_REFUSED.because(
                    "user '" + user + "' may connect from loopback only; see loopback_users");
        }
        return new Authenticated(user);
    }
}
