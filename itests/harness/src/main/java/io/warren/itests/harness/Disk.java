package io.warren.itests.harness;

import io.warren.itests.harness.agent.SlowDiskAgent;
import io.warren.itests.harness.agent.SyncDelay;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;

/** The speed of one node's syncs, its embedded ZooKeeper's included. */
public final class Disk {
    private final Path folder;
    private final Path control;

    /** Keeps its files in a folder of its own. */
    Disk(Path folder) {
        this.folder = folder;
        this.control = folder.resolve("sync-delay");
    }

    /** Makes each sync wait this long before it begins. */
    public void slow(Duration delay) {
        try (var file = new RandomAccessFile(control.toFile(), "rw")) {
            file.setLength(delay.toMillis());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Lets no sync begin until {@link #heal}. */
    public void stall() {
        slow(Duration.ofHours(1));
    }

    /** Lets syncs run at full speed, those that wait included. */
    public void heal() {
        slow(Duration.ZERO);
    }

    /** Writes the agent's jar, and returns the flags that load it. The JDK can call only the boot class path. */
    String javaOpts() throws IOException {
        Path jar = folder.resolve("slow-disk.jar");
        var manifest = new Manifest();
        Attributes main = manifest.getMainAttributes();
        main.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        main.putValue("Premain-Class", SlowDiskAgent.class.getName());
        main.putValue("Can-Retransform-Classes", "true");
        main.putValue(
                "Class-Path",
                ClassReader.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString());
        write(jar, manifest, SlowDiskAgent.class.getNestMembers());
        Path boot = folder.resolve("sync-delay.jar");
        write(boot, new Manifest(), SyncDelay.class);
        return "-javaagent:%s -Xbootclasspath/a:%s -D%s=%s".formatted(jar, boot, SyncDelay.CONTROL, control);
    }

    private static void write(Path jar, Manifest manifest, Class<?>... classes) throws IOException {
        try (var out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (Class<?> type : classes) {
                String name = type.getName().replace('.', '/') + ".class";
                try (InputStream bytes = Objects.requireNonNull(type.getResourceAsStream("/" + name), name)) {
                    out.putNextEntry(new JarEntry(name));
                    bytes.transferTo(out);
                }
            }
        }
    }
}
