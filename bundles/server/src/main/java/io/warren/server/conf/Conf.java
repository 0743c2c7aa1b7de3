package io.warren.server.conf;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a node's configuration files say.
 *
 * @param values the keys that take effect
 * @param mistakes the reasons why the node must not start, each with its file and line
 * @param notices what the operator should know though the node can start, each with its file and line
 */
public record Conf(Map<String, String> values, List<String> mistakes, List<String> notices) {
    static final String SECRET_VARIABLE = "WARREN_CLUSTER_SECRET";

    /**
     * Reads the file if there is one, then {@code conf.d/*.conf} beside it in alphabetical order, then the cluster secret in the
     * environment. The last value of a key wins.
     */
    public static Conf read(@Nullable Path file, Map<String, String> environment, String nodeName) {
        return new ConfReader(environment).read(file, nodeName);
    }
}
