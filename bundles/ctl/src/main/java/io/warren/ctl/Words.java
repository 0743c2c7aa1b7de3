package io.warren.ctl;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command line, read just far enough to tell where it must go and which command it names. */
public record Words(List<String> all) {
    /** A timeout that never passes. */
    public static final long FOREVER = Long.MAX_VALUE;

    /** The options of every command that take a value. */
    static final Set<String> VALUED =
            Set.of("-n", "--node", "-p", "--vhost", "-t", "--timeout", "--formatter", "--url", "--cacert");

    private static final Set<String> TARGETS = Set.of("-n", "--node", "-p", "--vhost", "--url");
    private static final String END_OF_OPTIONS = "--";

    /** The name of the command, or an empty string. */
    public String command() {
        int index = commandIndex();
        return index < all.size() ? all.get(index) : "";
    }

    /** Everything but the name of the command. */
    List<String> arguments() {
        List<String> rest = new ArrayList<>(all);
        if (commandIndex() < rest.size()) {
            rest.remove(commandIndex());
        }
        return rest;
    }

    /** The last value of an option, written as {@code NAME VALUE} or {@code NAME=VALUE}. */
    public @Nullable String option(String... names) {
        String value = null;
        for (int i = 0; i < optionsEnd(); i += width(i)) {
            for (String name : names) {
                String word = all.get(i);
                if (word.equals(name)) {
                    value = i + 1 < all.size() ? all.get(i + 1) : value;
                } else if (word.startsWith(name.concat("="))) {
                    value = word.substring(name.length() + 1);
                }
            }
        }
        return value;
    }

    /** Refuses what an unset shell variable leaves behind, as the default would aim the command at something else. */
    public void requireTargets() {
        for (int i = 0; i < optionsEnd(); i += width(i)) {
            String[] parts = all.get(i).split("=", 2);
            String next = i + 1 < optionsEnd() ? all.get(i + 1) : "";
            if (TARGETS.contains(parts[0]) && (parts.length == 2 ? parts[1] : next).isEmpty()) {
                throw new Failure(ExitCode.USAGE, parts[0] + " needs a value that is not empty");
            }
        }
    }

    /** These words without an option that takes a value. */
    public Words without(String name) {
        List<String> kept = new ArrayList<>();
        int i = 0;
        for (; i < optionsEnd(); i += width(i)) {
            if (!all.get(i).equals(name) && !all.get(i).startsWith(name.concat("="))) {
                kept.addAll(all.subList(i, i + width(i)));
            }
        }
        kept.addAll(all.subList(i, all.size()));
        return new Words(kept);
    }

    public boolean asksForHelp() {
        return !Collections.disjoint(all.subList(0, optionsEnd()), List.of("--help", "-h", "-?"));
    }

    /** The value of {@code --timeout}, where -1 and {@code infinity} are {@link #FOREVER}. */
    public long timeoutSeconds(long otherwise) {
        String text = option("-t", "--timeout");
        if (text == null) {
            return otherwise;
        } else if (text.equals("infinity") || text.equals("-1")) {
            return FOREVER;
        } else if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new Failure(
                    ExitCode.USAGE, "--timeout takes a positive number of seconds, or infinity; found " + text);
        }
        return Long.parseLong(text);
    }

    private int commandIndex() {
        int index = 0;
        while (index < all.size() && all.get(index).startsWith("-")) {
            index += width(index);
        }
        return index;
    }

    private int optionsEnd() {
        return all.contains(END_OF_OPTIONS) ? all.indexOf(END_OF_OPTIONS) : all.size();
    }

    private int width(int index) {
        return VALUED.contains(all.get(index)) && index + 1 < all.size() ? 2 : 1;
    }
}
