package io.warren.spi.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Who may log in, how they prove it, and what a node holds before its first client. */
public final class AccessSettings {
    public static final Setting<String> DEFAULT_CONFIGURE = permission("configure");
    public static final Setting<String> DEFAULT_WRITE = permission("write");
    public static final Setting<String> DEFAULT_READ = permission("read");

    /** The part of a client's certificate that names its user. */
    public static final Setting<String> CERT_LOGIN_FROM = Setting.oneOf(
                    "ssl_cert_login_from",
                    "distinguished_name",
                    "common_name",
                    "subject_alternative_name",
                    "subject_alt_name")
            .map(part -> part.replace("_alt_", "_alternative_"))
            .withDefault("distinguished_name");

    public static final Setting<String> CERT_LOGIN_SAN_TYPE = Setting.oneOf(
                    "ssl_cert_login_san_type", "dns", "ip", "email", "uri", "other_name")
            .withDefault("dns");

    /** Counts from 0, among the alternative names of that type. */
    public static final Setting<Integer> CERT_LOGIN_SAN_INDEX =
            Setting.integer("ssl_cert_login_san_index", 0, Integer.MAX_VALUE).withDefault(0);

    private static final String INTERNAL = "internal";
    private static final List<String> BACKENDS_WARREN_LACKS =
            List.of("ldap", "http", "oauth", "oauth2", "cache", "amqp", "dummy");

    private static final Setting<String> BACKEND = Setting.text("auth_backends").map(AccessSettings::backend);
    private static final Setting<String> MECHANISM = Setting.oneOf("auth_mechanisms", "PLAIN", "AMQPLAIN", "EXTERNAL");
    private static final Setting<Boolean> DEFAULT_USER_TAG = Setting.flag("default_user_tags");
    private static final Setting<String> IMPORT_BACKEND = Setting.oneOf(
            "definitions.import_backend", "local_filesystem", "local", "rabbit_definitions_import_local_filesystem");
    private static final Setting<Path> LOCAL_PATH = Setting.path("definitions.local.path");
    private static final Setting<Path> LOAD = Setting.path("load_definitions");
    private static final Setting<Path> MANAGEMENT_LOAD = Setting.path("management.load_definitions");

    private AccessSettings() {}

    /** Every setting here that is a single key. */
    public static List<Setting<?>> keys() {
        return List.of(
                DEFAULT_CONFIGURE,
                DEFAULT_WRITE,
                DEFAULT_READ,
                CERT_LOGIN_FROM,
                CERT_LOGIN_SAN_TYPE,
                CERT_LOGIN_SAN_INDEX,
                IMPORT_BACKEND,
                LOCAL_PATH,
                LOAD,
                MANAGEMENT_LOAD);
    }

    /** Every setting here that is a family of keys. */
    public static List<Setting<?>> families() {
        return List.of(BACKEND, MECHANISM, DEFAULT_USER_TAG);
    }

    /** The names of the backends that check credentials, in the order in which they are asked. */
    public static List<String> authBackends(Settings settings) {
        if (settings.members(BACKEND).keySet().stream().anyMatch(name -> name.contains("."))) {
            throw new IllegalArgumentException(BACKEND.key() + ": a backend cannot be split into authn and authz");
        }
        List<String> given = settings.list(BACKEND);
        return given.isEmpty() ? List.of(INTERNAL) : given;
    }

    /** The SASL mechanisms to offer, the preferred one first. */
    public static List<String> authMechanisms(Settings settings) {
        List<String> given = settings.list(MECHANISM);
        return given.isEmpty() ? List.of("PLAIN", "AMQPLAIN") : given;
    }

    /** The tags of the default user. Naming any tag replaces the default. */
    public static List<String> defaultUserTags(Settings settings) {
        Map<String, Boolean> given = settings.members(DEFAULT_USER_TAG);
        return given.isEmpty()
                ? List.of("administrator")
                : given.entrySet().stream()
                        .filter(Map.Entry::getValue)
                        .map(Map.Entry::getKey)
                        .toList();
    }

    /** The file or folder to import at every start. Of the three keys that can name it, the newest wins. */
    public static Optional<Path> definitionsFile(Settings settings) {
        return settings.find(LOCAL_PATH).or(() -> settings.find(LOAD)).or(() -> settings.find(MANAGEMENT_LOAD));
    }

    private static Setting<String> permission(String access) {
        return Setting.of("default_permissions." + access, AccessSettings::regularExpression)
                .withDefault(".*");
    }

    private static String regularExpression(String text) {
        try {
            return Pattern.compile(text).pattern();
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a regular expression: " + e.getDescription(), e);
        }
    }

    private static String backend(String text) {
        String name = text.replaceFirst("^rabbit_auth_backend_", "");
        if (BACKENDS_WARREN_LACKS.contains(name)) {
            throw new IllegalArgumentException(
                    "Warren has no " + name + " backend; it has internal, jaas, and those that plugins add");
        }
        return name;
    }
}
