package io.warren.spi.cluster;

import org.osgi.annotation.versioning.ProviderType;

/** Something that is in force until it is closed. */
@ProviderType
public interface Registration extends AutoCloseable {
    @Override
    void close();
}
