package io.warren.api.session;

import io.warren.api.BrokerException;
import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Message;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An ordered conversation within a connection, with the meaning that AMQP 0-9-1 and RabbitMQ give to each method.
 *
 * <p>A refusal is a {@link BrokerException}, thrown or in the returned stage. Stages complete on the connection's thread, in
 * order with the listener's calls. Until one has completed, nothing but {@link #close()} may be called on its channel. A
 * declaration or deletion of something durable is on disk when it completes.
 *
 * <p>An empty queue name means the queue that the channel declared last.
 */
@ProviderType
public interface Channel {
    CompletionStage<Void> declareExchange(ExchangeDefinition exchange);

    /** Refuses unless the exchange exists. */
    void checkExchange(String name);

    CompletionStage<Void> deleteExchange(String name, boolean ifUnused);

    /** Declares a queue, under a generated name if its own is empty. */
    CompletionStage<QueueStatus> declareQueue(QueueDefinition queue);

    /** Refuses unless the queue exists. */
    CompletionStage<QueueStatus> checkQueue(String name);

    /** Removes the messages that are ready, and gives their number. */
    CompletionStage<Long> purgeQueue(String name);

    /** Deletes a queue, and gives the number of messages that were ready in it. */
    CompletionStage<Long> deleteQueue(String name, boolean ifUnused, boolean ifEmpty);

    CompletionStage<Void> bind(Binding binding);

    CompletionStage<Void> unbind(Binding binding);

    /** Publishes a message. Passing the same address and properties objects again, where they are equal, saves work. */
    void publish(Message message, boolean mandatory);

    /** From now on each publish is numbered, from 1, and confirmed exactly once. */
    void enableConfirms();

    /** Limits the unacknowledged deliveries of each consumer started from now on. Zero is no limit. */
    void setConsumerPrefetch(int count);

    /** Limits the unacknowledged deliveries of all the channel's consumers together. Zero is no limit. */
    void setChannelPrefetch(int count);

    /** Starts a consumer and gives its tag, before any of its deliveries. */
    CompletionStage<String> consume(Subscription subscription);

    /** Stops a consumer. The stage completes after its last delivery. */
    CompletionStage<Void> cancel(String consumerTag);

    /** Takes the next message, if there is one. */
    CompletionStage<Optional<Fetched>> get(String queue, boolean autoAck);

    /** Settles a delivery; with {@code multiple}, all up to it as well, or all there are if the tag is zero. */
    void settle(long deliveryTag, boolean multiple, Settlement settlement);

    /** Requeues every unacknowledged delivery at once, even within a transaction. */
    void recover();

    /** From now on publishes and settlements take effect at {@link #commit()}. */
    void enableTransactions();

    /** Completes when every publish of the transaction would have been confirmed. */
    CompletionStage<Void> commit();

    void rollback();

    /** Stops the consumers and requeues what is unacknowledged. The listener hears nothing more. */
    CompletionStage<Void> close();
}
