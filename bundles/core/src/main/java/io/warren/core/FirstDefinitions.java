package io.warren.core;

import io.warren.api.admin.DefinitionsAdmin;
import io.warren.api.definition.Definitions;
import io.warren.api.definition.PasswordHash;
import io.warren.api.definition.Permission;
import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.core.plugin.Plugins;
import io.warren.spi.config.AccessSettings;
import io.warren.spi.config.NodeSettings;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a node's definitions start from: the file that its settings name, or on a blank node a virtual host and a user. */
record FirstDefinitions(Settings settings, Plugins plugins, DefinitionsAdmin target) {
    void loadIntoBlank() {
        AccessSettings.definitionsFile(settings).ifPresentOrElse(this::load, () -> target.importAll(defaults()));
    }

    void loadFile() {
        AccessSettings.definitionsFile(settings).ifPresent(this::load);
    }

    private void load(Path file) {
        try {
            plugins.definitionsLoaders().all().stream()
                    .findFirst()
                    .orElseThrow(() ->
                            new IOException("cannot load " + file + ": no plugin that reads definitions is installed"))
                    .load(file, target);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private Definitions defaults() {
        String host = settings.get(NodeSettings.DEFAULT_VHOST);
        User user = new User(
                settings.get(NodeSettings.DEFAULT_USER),
                PasswordHash.of(settings.get(NodeSettings.DEFAULT_PASS)),
                AccessSettings.defaultUserTags(settings),
                Map.of());
        Permission permission = new Permission(
                host,
                user.name(),
                settings.get(AccessSettings.DEFAULT_CONFIGURE),
                settings.get(AccessSettings.DEFAULT_WRITE),
                settings.get(AccessSettings.DEFAULT_READ));
        Definitions definitions = Definitions.blank();
        definitions
                .virtualHosts()
                .add(VirtualHostDefinition.named(host).withMetadata("Default virtual host", List.of(), null));
        definitions.users().add(user);
        definitions.permissions().add(permission);
        return definitions;
    }
}
