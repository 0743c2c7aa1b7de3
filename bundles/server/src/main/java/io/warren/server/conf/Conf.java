package io.warren.server.conf;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a node's configuration files say.
 *
 * @param values the keys that take effect
 * @param mistakes the reasons why the node must not start, each with its file and line
 * @param notices what the operator should know though the node can start, each with its file and line
 */
public record Conf(Map<String, String> values, List<String> mistakes, List<String> notices) {
    public static final Conf EMPTY = new Conf(Map.of(), List.of(), List.of());

    /** Reads the file, then {@code conf.d/*.conf} beside it in alphabetical order. The last value of a key wins. */
    public static Conf read(Path file, Map<String, String> environment) {
        return new ConfReader(environment).read(file);
    }
}
