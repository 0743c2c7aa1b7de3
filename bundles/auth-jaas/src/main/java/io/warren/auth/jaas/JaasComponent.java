package io.warren.auth.jaas;

import io.warren.spi.auth.Account;
import io.warren.spi.auth.AuthBackend;
import io.warren.spi.config.JaasSettings;
import io.warren.spi.config.Settings;
import java.util.Map;
import java.util.Optional;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;

/** Offers a realm as an auth backend. */
@Component(immediate = true, configurationPid = Settings.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class JaasComponent implements AuthBackend {
    private final Realm realm;

    @Activate
    public JaasComponent(BundleContext context, Map<String, Object> properties) {
        Settings settings = Settings.of(properties);
        realm = new Realm(
                settings.get(JaasSettings.REALM),
                JaasSettings.usersFile(settings)
                        .map(file -> new UsersFile(file, Map.of(BundleContext.class.getName(), context)))
                        .orElse(null));
    }

    @Override
    public String name() {
        return JaasSettings.BACKEND;
    }

    @Override
    public Optional<Account> authenticate(String user, String password) {
        return realm.logIn(user, password);
    }
}
