package io.warren.spi.replication;

import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.StoredItem;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** Hears what happens to a mirrored log. The methods added here are called only while this node leads. */
@ConsumerType
public interface MirrorListener extends LogListener {
    /**
     * Another copy has gone its own way, and is being merged into this one.
     *
     * @param found items that only the other copy knows of, which the owner is to add under new keys
     * @param settled items of this log that the other copy has removed, and that the owner may remove too
     * @param appended to run once the owner has appended the result; never, if it stops leading first
     */
    void merge(List<StoredItem> found, List<StoredItem> settled, Runnable appended);

    /** This is the only copy, and no other is wanted. The group goes on working, but will never have another. */
    void alone();
}
