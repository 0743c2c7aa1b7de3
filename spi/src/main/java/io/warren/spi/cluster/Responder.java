package io.warren.spi.cluster;

import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ConsumerType;

/** Answers calls. It is asked on a link's thread, in order with the lane's other traffic, and must not block. */
@ConsumerType
public interface Responder {
    CompletionStage<byte[]> answer(Peer caller, byte[] request);
}
