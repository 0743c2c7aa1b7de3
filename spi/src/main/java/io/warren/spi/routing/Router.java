package io.warren.spi.routing;

import io.warren.api.definition.Binding;
import io.warren.api.message.Message;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The bindings of one exchange.
 *
 * <p><b>Threads.</b> One thread at a time calls {@link #bind} and {@link #unbind}. Any number call {@link #route} meanwhile,
 * network threads among them, and must see every change that has returned. Nothing may block.
 *
 * <p><b>Buffers.</b> Messages and bindings are immutable and may be kept.
 */
@ConsumerType
public interface Router<D> {
    /** Adds a binding that the router does not have. */
    void bind(Binding binding, D destination);

    /** Removes a binding that the router has. */
    void unbind(Binding binding);

    /**
     * Passes each destination of the message to {@code found}, before returning; repeats do no harm. It is called once for the
     * routing key and once for each CC and BCC key. If it throws, the publish is refused.
     */
    void route(Message message, String routingKey, Consumer<D> found);
}
