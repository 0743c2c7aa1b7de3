package io.warren.auth.jaas;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import javax.security.auth.login.Configuration;
import org.apache.karaf.jaas.modules.properties.PropertiesLoginModule;

/** A realm of Warren's own: Karaf's login module on one file of hashed passwords, which it reads at every login. */
final class UsersFile extends Configuration {
    private final Map<String, Object> options;

    /** The module finds Karaf's password hashing through the container's options. */
    UsersFile(Path file, Map<String, Object> containerOptions) {
        options = new HashMap<>(containerOptions);
        options.putAll(Map.of(
                "users", file.toString(),
                "encryption.enabled", "true",
                "encryption.name", "basic",
                "encryption.algorithm", "SHA-256",
                "encryption.encoding", "hexadecimal",
                "encryption.prefix", "{CRYPT}",
                "encryption.suffix", "{CRYPT}"));
    }

    @Override
    public AppConfigurationEntry[] getAppConfigurationEntry(String realm) {
        return new AppConfigurationEntry[] {
            new AppConfigurationEntry(PropertiesLoginModule.class.getName(), LoginModuleControlFlag.REQUIRED, options)
        };
    }
}
