package io.warren.itests.container;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.slf4j.LoggerFactory;

/** A bundle that logs as it starts and stops, with line breaks in the text as a client might send them. */
public final class Plugin implements BundleActivator {
    static final String IMPORTS = "org.osgi.framework,org.slf4j";
    static final String FORGED = "2030-01-01T00:00:00,000+00:00 ERROR forged";

    @Override
    public void start(BundleContext context) {
        String hostile = "\n" + FORGED + "\r" + FORGED + "\u2028" + FORGED + "\u001b[2K ${java:version}";
        LoggerFactory.getLogger(Plugin.class).warn("plugin started {}", hostile, new IOException(hostile));
    }

    @Override
    public void stop(BundleContext context) {
        LoggerFactory.getLogger(Plugin.class).info("plugin stopped");
    }

    static void writeJar(Path file, String imports) throws IOException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.putValue("Manifest-Version", "1.0");
        headers.putValue("Bundle-ManifestVersion", "2");
        headers.putValue("Bundle-SymbolicName", "test." + file.getFileName());
        headers.putValue("Bundle-Activator", Plugin.class.getName());
        headers.putValue("Import-Package", imports);
        String classFile = Plugin.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest);
                InputStream bytes = Plugin.class.getResourceAsStream("/" + classFile)) {
            jar.putNextEntry(new JarEntry(classFile));
            bytes.transferTo(jar);
        }
    }
}
