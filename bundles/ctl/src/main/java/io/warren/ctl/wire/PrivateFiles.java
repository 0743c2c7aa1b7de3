package io.warren.ctl.wire;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Files that hold secrets. */
public final class PrivateFiles {
    private PrivateFiles() {}

    /** Puts a file that only its owner can read in the place of any other, whole or not at all. */
    public static void replace(Path file, byte[] content) throws IOException {
        // A temporary file is owner-only from its first moment.
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), ".warren-", ".tmp");
        try {
            Files.write(draft, content);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
