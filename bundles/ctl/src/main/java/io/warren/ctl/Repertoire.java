package io.warren.ctl;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Every command. A parser is built only for the one that is asked for, as building them all takes longer than most calls. */
final class Repertoire {
    /** A class whose methods are commands. */
    @SuppressWarnings("ImmutableEnumChecker") // The functions are constructors.
    enum Group {
        USERS("Users", UserCommands.class, UserCommands::new),
        HOSTS("Virtual hosts", HostCommands.class, HostCommands::new),
        PERMISSIONS("Permissions", PermissionCommands.class, PermissionCommands::new),
        POLICIES("Policies", PolicyCommands.class, PolicyCommands::new),
        PARAMETERS("Parameters", ParameterCommands.class, ParameterCommands::new),
        TOPOLOGY("Queues, exchanges and bindings", TopologyCommands.class, TopologyCommands::new),
        REPLICAS("Replicas and maintenance", ReplicaCommands.class, ReplicaCommands::new),
        MIRRORS("Mirrors", MirrorCommands.class, MirrorCommands::new),
        CLIENTS("Clients", ClientCommands.class, ClientCommands::new),
        DEFINITIONS("Definitions", DefinitionsCommands.class, DefinitionsCommands::new),
        NODE("Node", NodeCommands.class, NodeCommands::new),
        CLUSTER("Cluster", ClusterCommands.class, ClusterCommands::new),
        PARTITIONS("Partitions", PartitionCommands.class, PartitionCommands::new),
        STATUS("Status", StatusCommands.class, StatusCommands::new),
        CHECKS("Health checks", CheckCommands.class, CheckCommands::new),
        PROGRAM("This program", ProgramCommands.class, ProgramCommands::new);

        final String title;
        private final Class<?> type;
        private final Function<Call, Object> constructor;

        Group(String title, Class<?> type, Function<Call, Object> constructor) {
            this.title = title;
            this.type = type;
            this.constructor = constructor;
        }
    }

    /** A command. Its name is its method's, in snake case. */
    record Entry(String name, Group group, Method method) {
        String summary() {
            return Objects.requireNonNull(method.getAnnotation(Command.class)).description()[0];
        }

        /** A parser that runs the command within {@code call}. */
        CommandLine parser(Call call) {
            return parser(call.options(), new CommandLine.IFactory() {
                @Override
                public <T> T create(Class<T> type) throws Exception {
                    return type == group.type
                            ? type.cast(group.constructor.apply(call))
                            : CommandLine.defaultFactory().create(type);
                }
            });
        }

        /** A parser that is only read. */
        CommandLine grammar() {
            return parser(new CommonOptions(), CommandLine.defaultFactory());
        }

        private CommandLine parser(CommonOptions options, CommandLine.IFactory factory) {
            return new CommandLine(method, factory)
                    .setCommandName(name)
                    .addMixin("common", options)
                    // It would read @FILE on the node's disk.
                    .setExpandAtFiles(false)
                    // A password such as -hq must be refused, not taken for a call for help.
                    .setPosixClusteredShortOptionsAllowed(false)
                    .setOverwrittenOptionsAllowed(true)
                    .setCaseInsensitiveEnumValuesAllowed(true);
        }
    }

    private static final SortedMap<String, Entry> ENTRIES = scan();

    private Repertoire() {}

    static Collection<Entry> entries() {
        return ENTRIES.values();
    }

    static Set<String> names() {
        return ENTRIES.keySet();
    }

    static Entry get(String name) {
        Entry entry = ENTRIES.get(name);
        if (entry == null) {
            List<String> lines = new ArrayList<>(List.of("Command '" + name + "' not found."));
            lines.addAll(Suggestion.among(names(), name));
            lines.add("'warrenctl help' lists the commands.");
            throw new Failure(ExitCode.USAGE, lines);
        }
        return entry;
    }

    private static SortedMap<String, Entry> scan() {
        Pattern wordStart = Pattern.compile("(?=[A-Z])");
        SortedMap<String, Entry> entries = new TreeMap<>();
        for (Group group : Group.values()) {
            for (Method method : group.type.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Command.class)) {
                    String name =
                            wordStart.matcher(method.getName()).replaceAll("_").toLowerCase(Locale.ROOT);
                    entries.put(name, new Entry(name, group, method));
                }
            }
        }
        return entries;
    }
}
