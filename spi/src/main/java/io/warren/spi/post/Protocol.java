package io.warren.spi.post;

import io.warren.spi.storage.Decoder;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** What a {@link Post} needs to know of the letters that it carries. */
@ConsumerType
public interface Protocol {
    String topic();

    /** The version of the letters. A payload of any other is refused. */
    byte format();

    /** The answer, if any, to a letter for a log that is not open here. It is asked on a link's thread. */
    @Nullable
    Letter answerAbsent(UUID log, UUID sender, Decoder letter);
}
