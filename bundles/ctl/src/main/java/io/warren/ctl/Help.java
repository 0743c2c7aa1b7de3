package io.warren.ctl;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The lines of help. A command's description is its summary and details, and its footer holds the arguments of examples. */
final class Help {
    private static final int WIDTH = 100;

    private Help() {}

    static List<String> overview() {
        List<String> lines = new ArrayList<>(List.of("Usage: warrenctl [OPTIONS] COMMAND [ARGUMENTS]"));
        for (Repertoire.Group group : Repertoire.Group.values()) {
            lines.addAll(List.of("", group.title + ":"));
            Repertoire.entries().stream()
                    .filter(entry -> entry.group() == group)
                    .forEach(entry -> lines.add("  %-30s%s".formatted(entry.name(), entry.summary())));
        }
        lines.addAll(List.of("", "Options of every command:"));
        options(CommandSpec.forAnnotatedObject(new CommonOptions()).options()).forEach(lines::add);
        lines.addAll(List.of(
                "",
                "The local node is found through WARREN_DATA_DIR, or by its name in its default folder.",
                "'warrenctl help COMMAND' explains a command, with examples."));
        return lines;
    }

    static List<String> of(CommandLine parser) {
        CommandSpec command = parser.getCommandSpec();
        List<String> lines = new ArrayList<>(List.of("Usage: warrenctl " + synopsis(parser), ""));
        lines.addAll(List.of(command.usageMessage().description()));
        List<String> columns = Listings.columnsOf(command.name());
        if (!columns.isEmpty()) {
            lines.addAll(List.of("", "Columns:"));
            String wrapped = (String.join(" ", columns) + " ").replaceAll("(.{1," + WIDTH + "}) ", "  $1\n");
            wrapped.lines().forEach(lines::add);
        }
        if (!ownOptions(command).isEmpty()) {
            lines.addAll(List.of("", "Options:"));
            options(ownOptions(command)).forEach(lines::add);
        }
        lines.addAll(List.of("", "Examples:"));
        String[] examples = command.usageMessage().footer();
        for (String example : examples.length == 0 ? new String[] {""} : examples) {
            lines.add(("  warrenctl " + command.name() + " " + example).stripTrailing());
        }
        lines.addAll(List.of("", "'warrenctl help' has the options of every command, such as -p VHOST."));
        return lines;
    }

    static String synopsis(CommandLine parser) {
        CommandSpec command = parser.getCommandSpec();
        StringJoiner synopsis = new StringJoiner(" ").add(command.name());
        ownOptions(command).forEach(option -> synopsis.add("[" + option.longestName() + value(option) + "]"));
        for (ArgSpec parameter : command.positionalParameters()) {
            String label = parameter.paramLabel() + (parameter.isMultiValue() ? "..." : "");
            synopsis.add(parameter.arity().min() == 0 ? "[" + label + "]" : label);
        }
        return synopsis.toString();
    }

    private static List<OptionSpec> ownOptions(CommandSpec command) {
        List<OptionSpec> own = new ArrayList<>(command.options());
        own.removeAll(Objects.requireNonNull(command.mixins().get("common")).options());
        return own;
    }

    private static Stream<String> options(List<OptionSpec> options) {
        return options.stream()
                .filter(option -> !option.hidden())
                .map(option -> "  %-30s%s"
                        .formatted(
                                String.join(", ", option.names()) + value(option),
                                String.join(" ", option.description())));
    }

    private static String value(OptionSpec option) {
        return option.arity().min() == 0 ? "" : " " + option.paramLabel();
    }
}
