package io.warren.ctl;

import io.warren.api.BrokerException;
import io.warren.api.admin.Admin;
import io.warren.api.definition.Policy;
import io.warren.api.definition.Role;
import io.warren.api.definition.User;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Completes the last word of a line. What a value may be follows from its label. */
final class Completion {
    private final Words before;
    private final String typed;
    private final Supplier<Admin> node;

    Completion(List<String> line, Supplier<Admin> node) {
        this.before = new Words(line.subList(0, Math.max(0, line.size() - 1)));
        this.typed = line.isEmpty() ? "" : line.get(line.size() - 1);
        this.node = node;
    }

    List<String> candidates() {
        try {
            return choices()
                    .filter(choice -> choice.startsWith(typed) && !choice.isEmpty())
                    .filter(choice -> Text.printable(choice).equals(choice))
                    .sorted()
                    .toList();
        } catch (Failure | BrokerException unknowable) {
            return List.of();
        }
    }

    private Stream<String> choices() {
        boolean named = !before.command().isEmpty();
        CommandSpec command =
                Repertoire.get(named ? before.command() : "help").grammar().getCommandSpec();
        int position = 0;
        OptionSpec awaitingValue = null;
        for (String word : before.arguments()) {
            OptionSpec option = command.optionsMap().get(word);
            if (awaitingValue == null && !word.startsWith("-")) {
                position++;
            }
            awaitingValue =
                    awaitingValue == null && option != null && option.arity().min() > 0 ? option : null;
        }
        if (awaitingValue != null) {
            return values(awaitingValue.paramLabel());
        } else if (typed.startsWith("-")) {
            return command.options().stream()
                    .filter(option -> !option.hidden())
                    .flatMap(option -> Stream.of(option.names()));
        }
        int index = position;
        return command.positionalParameters().stream()
                .filter(parameter -> parameter.index().contains(index))
                .flatMap(parameter -> values(parameter.paramLabel()));
    }

    private Stream<String> values(String label) {
        String host = Objects.requireNonNullElse(before.option("-p", "--vhost"), "/");
        return switch (label) {
            case "COMMAND" -> Repertoire.names().stream();
            case "COLUMN" -> Listings.columnsOf(before.command()).stream();
            case "FORMAT" -> Stream.of("table", "json", "csv");
            case "SHELL" -> Stream.of("bash", "zsh");
            case "KIND" -> Policy.APPLY_TO.stream();
            case "TAG" -> Stream.of(Role.values()).map(role -> role.name().toLowerCase(Locale.ROOT));
            case "VHOST" ->
                node.get().hosts().list().stream().map(info -> info.definition().name());
            case "USER" -> node.get().users().list().stream().map(User::name);
            case "QUEUE" ->
                node.get().topology().queues(host).stream()
                        .map(info -> info.definition().name());
            case "EXCHANGE" ->
                node.get().topology().exchanges(host).stream()
                        .map(info -> info.definition().name());
            case "CONNECTION" ->
                node.get().clients().connections(null).stream()
                        .map(info -> info.client().name());
            case "POLICY" -> {
                Policy.Kind kind = before.command().contains("operator") ? Policy.Kind.OPERATOR : Policy.Kind.ORDINARY;
                yield node.get().policies().list(kind, host).stream()
                        .map(info -> info.policy().name());
            }
            default -> Stream.empty();
        };
    }
}
