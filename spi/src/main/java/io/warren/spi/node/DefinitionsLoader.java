package io.warren.spi.node;

import io.warren.api.admin.DefinitionsAdmin;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.annotation.versioning.ConsumerType;

/** Reads definitions files. The broker calls it as it starts, before any client can connect, if the settings name a file. */
@ConsumerType
public interface DefinitionsLoader {
    /**
     * Imports a file, or the {@code .json} files of a folder as one.
     *
     * @throws IOException if it cannot be read or has mistakes, with a message that gives each of them and its place
     */
    void load(Path path, DefinitionsAdmin definitions) throws IOException;
}
