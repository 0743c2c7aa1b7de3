package io.warren.itests.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.SharedBroker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.amqp.AmqpRejectAndDontRequeueException;
import org.springframework.amqp.core.BindingBuilder;
import org.springframework.amqp.core.Queue;
import org.springframework.amqp.core.QueueBuilder;
import org.springframework.amqp.core.TopicExchange;
import org.springframework.amqp.rabbit.connection.CachingConnectionFactory;
import org.springframework.amqp.rabbit.connection.CorrelationData;
import org.springframework.amqp.rabbit.core.RabbitAdmin;
import org.springframework.amqp.rabbit.core.RabbitTemplate;
import org.springframework.amqp.rabbit.listener.AbstractMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.DirectMessageListenerContainer;
import org.springframework.amqp.rabbit.listener.SimpleMessageListenerContainer;
import org.springframework.amqp.rabbit.transaction.RabbitTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class SpringAmqpIT {
    private static final int PATIENCE_MILLIS = 20_000;

    private final CachingConnectionFactory factory =
            new CachingConnectionFactory(Broker.HOST, SharedBroker.get().port());
    private final RabbitAdmin admin = new RabbitAdmin(factory);
    private final RabbitTemplate template = new RabbitTemplate(factory);
    private final List<AbstractMessageListenerContainer> containers = new ArrayList<>();

    @AfterEach
    void disconnect() {
        containers.forEach(AbstractMessageListenerContainer::stop);
        template.stop();
        factory.destroy();
    }

    @Test
    void theAdminDeclaresInspectsPurgesAndDeletes() {
        Queue queue =
                QueueBuilder.durable().ttl(600_000).maxLength(10).maxPriority(3).build();
        var exchange = new TopicExchange("spring.events");
        admin.declareQueue(queue);
        admin.declareExchange(exchange);
        admin.declareBinding(BindingBuilder.bind(queue).to(exchange).with("order.*"));

        template.convertAndSend("spring.events", "user.created", "ignored");
        template.convertAndSend("spring.events", "order.created", "routed");

        await().until(() -> admin.getQueueInfo(queue.getName()).getMessageCount() == 1);
        assertThat(admin.purgeQueue(queue.getName())).isEqualTo(1);
        assertThat(admin.deleteQueue(queue.getName())).isTrue();
        assertThat(admin.getQueueInfo(queue.getName())).isNull();
    }

    @Test
    void confirmsAndReturnsAreCorrelated() throws Exception {
        factory.setPublisherConfirmType(CachingConnectionFactory.ConfirmType.CORRELATED);
        factory.setPublisherReturns(true);
        template.setMandatory(true);
        String queue = declare(QueueBuilder.durable().maxLength(1).overflow(QueueBuilder.Overflow.rejectPublish));

        CorrelationData taken = sendAndAwaitConfirm(queue);
        CorrelationData refused = sendAndAwaitConfirm(queue);
        CorrelationData unroutable = sendAndAwaitConfirm("missing");

        assertThat(List.of(taken, refused, unroutable))
                .extracting(sent -> sent.getFuture().join().ack())
                .containsExactly(true, false, true);
        assertThat(taken.getReturned()).isNull();
        assertThat(unroutable.getReturned().getReplyCode()).isEqualTo(312);
    }

    @Test
    void sendAndReceiveUsesDirectReplyTo() {
        String queue = declare(QueueBuilder.durable());
        var server = new SimpleMessageListenerContainer(factory);
        server.setMessageListener(request -> {
            String replyTo = request.getMessageProperties().getReplyTo();
            template.convertAndSend(replyTo, replyTo, reply -> {
                reply.getMessageProperties()
                        .setCorrelationId(request.getMessageProperties().getCorrelationId());
                return reply;
            });
        });
        start(server, queue);
        template.setReplyTimeout(PATIENCE_MILLIS);

        assertThat(template.convertSendAndReceive(queue, "where do you reply?"))
                .asString()
                .startsWith("amq.rabbitmq.reply-to.");
    }

    @Test
    void aSimpleContainerSharesWorkAmongItsConsumers() {
        var container = new SimpleMessageListenerContainer(factory);
        container.setConcurrentConsumers(3);

        assertThat(receivedBy(container, 1000))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 1000).boxed().toList());
    }

    @Test
    void aDirectContainerReceivesInOrder() {
        assertThat(receivedBy(new DirectMessageListenerContainer(factory), 1000))
                .isEqualTo(IntStream.range(0, 1000).boxed().toList());
    }

    @Test
    void aFailingListenerRequeuesAndThenDeadLetters() {
        String dead = declare(QueueBuilder.durable());
        String queue = declare(QueueBuilder.durable().deadLetterExchange("").deadLetterRoutingKey(dead));
        var container = new SimpleMessageListenerContainer(factory);
        container.setMessageListener(message -> {
            throw message.getMessageProperties().isRedelivered()
                    ? new AmqpRejectAndDontRequeueException("Giving up")
                    : new IllegalStateException("Try again");
        });
        start(container, queue);

        template.convertAndSend(queue, "poison");

        assertThat(template.receive(dead, PATIENCE_MILLIS)
                        .getMessageProperties()
                        .getXDeathHeader()
                        .get(0)
                        .get("reason"))
                .isEqualTo("rejected");
    }

    @Test
    void aTransactionMovesAMessageEntirelyOrNotAtAll() {
        String from = declare(QueueBuilder.durable());
        String to = declare(QueueBuilder.durable());
        template.setChannelTransacted(true);
        template.convertAndSend(from, "payment");
        var transaction = new TransactionTemplate(new RabbitTransactionManager(factory));

        transaction.executeWithoutResult(status -> {
            template.send(to, template.receive(from));
            status.setRollbackOnly();
        });
        assertThat(template.receive(to)).isNull();

        transaction.executeWithoutResult(status -> template.send(to, template.receive(from)));
        factory.resetConnection();
        assertThat(template.receiveAndConvert(to)).isEqualTo("payment");
        assertThat(template.receive(from)).isNull();
    }

    private List<Integer> receivedBy(AbstractMessageListenerContainer container, int count) {
        String queue = declare(QueueBuilder.durable());
        var received = new CopyOnWriteArrayList<Integer>();
        container.setMessageListener(message -> received.add(Integer.valueOf(new String(message.getBody(), UTF_8))));
        start(container, queue);
        IntStream.range(0, count).forEach(number -> template.convertAndSend(queue, Integer.toString(number)));
        await().atMost(PATIENCE_MILLIS, MILLISECONDS).until(() -> received.size() >= count);
        return received;
    }

    private CorrelationData sendAndAwaitConfirm(String queue) throws Exception {
        var correlation = new CorrelationData();
        template.convertAndSend("", queue, "message", correlation);
        correlation.getFuture().get(PATIENCE_MILLIS, MILLISECONDS);
        return correlation;
    }

    private String declare(QueueBuilder queue) {
        return admin.declareQueue(queue.build());
    }

    private void start(AbstractMessageListenerContainer container, String queue) {
        container.setQueueNames(queue);
        container.afterPropertiesSet();
        containers.add(container);
        container.start();
    }
}
