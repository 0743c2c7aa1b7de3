package io.warren.spi.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The settings of the auth backend {@value #BACKEND}. */
public final class JaasSettings {
    public static final String BACKEND = "jaas";

    public static final Setting<String> REALM = Setting.text("auth_jaas.realm").withDefault("karaf");
    public static final Setting<Path> USERS_FILE = Setting.path("auth_jaas.users_file");

    private JaasSettings() {}

    /** Every setting here. */
    public static List<Setting<?>> keys() {
        return List.of(REALM, USERS_FILE);
    }

    /** The file that stands in for a realm, unless one is named. A relative path starts at the data folder. */
    public static Optional<Path> usersFile(Settings settings) {
        return settings.find(USERS_FILE)
                .filter(file -> settings.find(REALM).isEmpty())
                .map(file -> settings.get(NodeSettings.DATA_DIR).resolve(file));
    }
}
