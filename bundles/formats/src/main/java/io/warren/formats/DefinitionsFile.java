package io.warren.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The text of a definitions file, and the name that it goes by in messages. */
public final class DefinitionsFile {
    final String name;
    final byte[] json;

    public DefinitionsFile(String name, byte[] json) {
        this.name = name;
        this.json = json;
    }

    /**
     * Reads a file, or the {@code .json} files of a folder in the order of their names.
     *
     * @throws IOException with a message for the operator
     */
    public static List<DefinitionsFile> readAll(Path path) throws IOException {
        try {
            List<DefinitionsFile> files = new ArrayList<>();
            for (Path file : Files.isDirectory(path) ? jsonFilesIn(path) : List.of(path)) {
                try (InputStream in = Files.newInputStream(file)) {
                    // One byte too many is enough to have it refused.
                    files.add(new DefinitionsFile(file.toString(), in.readNBytes(Json.MAX_BYTES + 1)));
                }
            }
            return files;
        } catch (NoSuchFileException e) {
            throw new IOException("cannot read definitions: " + e.getFile() + " does not exist", e);
        } catch (AccessDeniedException e) {
            throw new IOException("cannot read definitions: no permission to read " + e.getFile(), e);
        }
    }

    private static List<Path> jsonFilesIn(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> isVisibleJson(child.getFileName().toString()) && !Files.isDirectory(child))
                    .sorted()
                    .toList();
        }
    }

    private static boolean isVisibleJson(String name) {
        return !name.startsWith(".") && name.toLowerCase(Locale.ROOT).endsWith(".json");
    }
}
