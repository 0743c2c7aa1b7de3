package io.warren.ctl;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command. Those that take a value are also in {@link Words#VALUED}. */
final class CommonOptions {
    enum Format {
        TABLE,
        JSON,
        CSV
    }

    @Option(
            names = {"-p", "--vhost"},
            paramLabel = "VHOST",
            description = "the virtual host (default: /)")
    @Nullable
    String virtualHost;

    @Option(
            names = {"-q", "--quiet"},
            description = "leave out informational lines")
    boolean quiet;

    @Option(
            names = {"-s", "--silent"},
            description = "leave out informational lines and table headers")
    boolean silent;

    @Option(names = "--no-table-headers", description = "leave out table headers")
    boolean noTableHeaders;

    @Option(names = "--formatter", paramLabel = "FORMAT", description = "table (default), json or csv")
    Format format = Format.TABLE;

    @Option(
            names = {"-t", "--timeout"},
            paramLabel = "SECONDS",
            description = "give up after this long")
    @Nullable
    String timeout;

    @Option(
            names = {"-n", "--node"},
            paramLabel = "NODE",
            description = "the node, as NAME or NAME@HOST")
    @Nullable
    String node;

    @Option(names = "--url", paramLabel = "URL", description = "use http(s)://USER:PASSWORD@HOST:PORT (or WARREN_URL)")
    @Nullable
    String url;

    @Option(names = "--cacert", paramLabel = "FILE", description = "the PEM certificates to trust for https")
    @Nullable
    String authorities;

    @Option(
            names = {"-h", "-?", "--help"},
            usageHelp = true,
            description = "explain the command")
    boolean help;

    @Option(
            names = {"-l", "--longnames"},
            hidden = true)
    boolean longNames;

    @Option(names = "--table-headers", hidden = true)
    boolean tableHeaders;
}
