package io.warren.server.conf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.spi.config.ClusterSettings;
import io.warren.spi.config.Settings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Loads a node's files and judges each entry. Used once. */
final class ConfReader {
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Map<String, String> values = new HashMap<>();
    private final Findings findings = new Findings();
    private final KnownKeys knownKeys = new KnownKeys();
    private final References references;
    private final String secretFromEnvironment;

    ConfReader(Map<String, String> environment) {
        references = new References(entries, environment);
        secretFromEnvironment = environment.getOrDefault(Conf.SECRET_VARIABLE, "");
    }

    Conf read(@Nullable Path file, String nodeName) {
        if (file != null) {
            load(file);
            fragmentsIn(file.resolveSibling("conf.d")).forEach(this::load);
        }
        for (Entry entry : entries.values()) {
            try {
                knownKeys.ruleFor(entry.key()).ifPresentOrElse(rule -> follow(rule, entry), () -> unknown(entry));
            } catch (IllegalArgumentException e) {
                findings.mistake(entry.location(), entry.key() + ": " + e.getMessage());
            }
        }
        boolean secretGiven = takeSecretFromEnvironment() || entries.containsKey(ClusterSettings.SECRET.key());
        new ClusterCheck(entries, Settings.of(values), findings).run(nodeName, secretGiven);
        return new Conf(Map.copyOf(values), findings.mistakes(), findings.notices());
    }

    /** Says whether there is one, good or bad. */
    private boolean takeSecretFromEnvironment() {
        if (secretFromEnvironment.isEmpty()) {
            return false;
        }
        try {
            values.put(ClusterSettings.SECRET.key(), ClusterSettings.SECRET.parse(secretFromEnvironment));
        } catch (IllegalArgumentException e) {
            findings.mistake(Location.ofVariable(Conf.SECRET_VARIABLE), String.valueOf(e.getMessage()));
        }
        return true;
    }

    private void load(Path file) {
        findings.reading(file);
        try {
            String text = new String(Files.readAllBytes(file), UTF_8);
            new ConfParser(findings).parse(file, text).forEach(entry -> entries.put(entry.key(), entry));
        } catch (IOException e) {
            unreadable(file, e);
        }
    }

    private Set<Path> fragmentsIn(Path folder) {
        Set<Path> fragments = new TreeSet<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!.]*.conf")) {
                files.forEach(fragments::add);
            } catch (IOException e) {
                unreadable(folder, e);
            }
        }
        return fragments;
    }

    private void unreadable(Path path, IOException cause) {
        findings.mistake(
                Location.of(path), cause instanceof NoSuchFileException ? "no such file" : "cannot be read: " + cause);
    }

    private void follow(Rule rule, Entry entry) {
        if (rule instanceof Rule.Apply apply) {
            String value = references.expand(entry);
            apply.setting().parse(value);
            values.put(entry.key(), value);
        } else if (rule instanceof Rule.Synonym synonym) {
            values.putIfAbsent(synonym.of().key(), synonym.translation().parse(references.expand(entry)));
        } else if (rule instanceof Rule.PassOver passOver) {
            findings.notice(entry.location(), entry.key() + ": " + passOver.reason());
        } else if (rule instanceof Rule.Refuse refuse
                && !refuse.harmlessValues().contains(references.expand(entry))) {
            throw new IllegalArgumentException(refuse.reason());
        }
    }

    private void unknown(Entry entry) {
        List<String> meant = knownKeys.nearMisses(entry.key());
        if (!meant.isEmpty()) {
            throw new IllegalArgumentException("unknown key; did you mean " + String.join(" or ", meant) + "?");
        }
        values.put(entry.key(), references.expand(entry));
        findings.notice(entry.location(), entry.key() + ": unknown key, in effect only if a plugin reads it");
    }
}
