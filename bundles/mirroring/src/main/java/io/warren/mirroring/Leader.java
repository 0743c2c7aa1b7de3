package io.warren.mirroring;

import io.warren.spi.election.Mandate;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.storage.Batch;

/** A role in which the queue runs on this copy. */
abstract class Leader extends Role {
    Leader(MirrorReplica replica) {
        super(replica);
    }

    @Override
    abstract Mandate mandate();

    abstract boolean isLeading();

    abstract long append(Batch batch);

    abstract GroupStatus status();
}
