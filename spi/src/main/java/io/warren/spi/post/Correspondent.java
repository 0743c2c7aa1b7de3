package io.warren.spi.post;

import io.warren.spi.storage.Decoder;
import java.util.UUID;
import org.osgi.annotation.versioning.ConsumerType;

/** A replica, as its {@link Office} sees it. Called on its worker. */
@ConsumerType
public interface Correspondent {
    void received(UUID sender, Decoder letter);

    void linked(UUID node);

    /** Letters to and from the node may have been lost. */
    void lost(UUID node);
}
