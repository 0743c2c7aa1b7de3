package io.warren.core.host;

import io.warren.api.definition.QueueDefinition;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One incarnation of a queue.
 *
 * @param id names its log; a queue that is deleted and declared again gets another
 * @param type the name of its {@link io.warren.spi.queue.QueueType}
 * @param owner the connection that an exclusive queue belongs to
 */
public record QueueSpec(
        UUID id,
        QueueDefinition definition,
        String type,
        @Nullable QueueOwner owner,
        Placement placement) {
    public QueueSpec placed(Placement decided) {
        return new QueueSpec(id, definition, type, owner, decided);
    }
}
