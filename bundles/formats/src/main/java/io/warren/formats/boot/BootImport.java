package io.warren.formats.boot;

import io.warren.api.BrokerException;
import io.warren.api.admin.DefinitionsAdmin;
import io.warren.formats.DefinitionsFile;
import io.warren.formats.DefinitionsImport;
import io.warren.spi.node.DefinitionsLoader;
import java.io.IOException;
import java.nio.file.Path;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Imports the definitions that the settings name, and logs what has no effect. */
@Component
public final class BootImport implements DefinitionsLoader {
    private static final Logger LOG = LoggerFactory.getLogger(BootImport.class);

    @Override
    public void load(Path path, DefinitionsAdmin definitions) throws IOException {
        try {
            DefinitionsImport.apply(DefinitionsFile.readAll(path), null, definitions)
                    .forEach(LOG::warn);
        } catch (BrokerException refusal) {
            throw new IOException(refusal.detail(), refusal);
        }
        LOG.info("Imported the definitions in {}", path);
    }
}
