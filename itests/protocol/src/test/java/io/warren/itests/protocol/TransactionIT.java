package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.expiring;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Return;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionIT extends ProtocolTest {
    @AutoClose
    private Client observer;

    @BeforeEach
    void select() throws Exception {
        observer = new Client(broker());
        channel.txSelect();
    }

    @Test
    void commitAndRollbackNeedSelect() throws Exception {
        client.refusalOf(Channel::txCommit).closesChannel(406, "tx.commit").saying("channel is not transactional");
        client.refusalOf(Channel::txRollback).closesChannel(406, "tx.rollback").saying("channel is not transactional");
    }

    @Test
    void publishesAppearAtCommit() throws Exception {
        String queue = client.queue();
        client.publish(queue, persistent(), "a", "b");
        channel.txSelect();
        assertThat(client.drain(queue)).isEmpty();

        channel.txCommit();

        assertThat(observer.drain(queue)).containsExactly("a", "b");
    }

    @Test
    void rollbackAndChannelCloseDiscardPublishes() throws Exception {
        String queue = client.queue();
        client.publish(queue, "rolled back");
        channel.txRollback();
        client.publish(queue, "committed");
        channel.txCommit();
        channel.txCommit();
        client.publish(queue, "abandoned");
        channel.close();

        assertThat(observer.drain(queue)).containsExactly("committed");
    }

    @Test
    void returnsComeAtCommit() throws Exception {
        Events<Return> returns = client.returns();
        client.publishMandatory("", "missing", "returned");
        returns.expectNothing();

        channel.txCommit();

        assertThat(returns.next().getReplyCode()).isEqualTo(312);
    }

    @Test
    void aPublishGoesByTheBindingsOfItsOwnTimeAndNotThoseAtCommit() throws Exception {
        String exchange = client.exchange("fanout");
        String early = client.queueBoundTo(exchange, "");
        client.publishTo(exchange, "", "message");
        channel.queueUnbind(early, exchange, "");
        String late = client.queueBoundTo(exchange, "");

        channel.txCommit();

        assertThat(client.drain(early)).containsExactly("message");
        assertThat(client.drain(late)).isEmpty();
    }

    @Test
    void aQueueDeletedBeforeCommitIsNoError() throws Exception {
        String deleted = client.queue();
        String kept = client.queue();
        client.publish(deleted, persistent(), "lost");
        client.publish(kept, persistent(), "kept");
        channel.queueDelete(deleted);

        channel.txCommit();

        assertThat(observer.drain(kept)).containsExactly("kept");
    }

    @Test
    void messageTtlStartsAtCommit() throws Exception {
        String expired = observer.queue();
        String queue = observer.queueDeadLetteringTo(expired, Map.of("x-message-ttl", 1500));
        client.publish(queue, expiring(1500), "committed late");
        assertThat(client.drain(queue)).isEmpty();
        observer.publish(queue, "clock");
        observer.awaitMessage(expired);

        channel.txCommit();

        assertThat(client.drain(queue)).containsExactly("committed late");
    }

    @ParameterizedTest(name = "global {0}")
    @ValueSource(booleans = {false, true})
    void anAckFreesPrefetchAtCommit(boolean global) throws Exception {
        channel.basicQos(1, global);
        Inbox inbox = Inbox.consume(channel, observer.queueWith("a", "b"));
        client.ack(inbox.next());
        inbox.expectNothing();

        channel.txCommit();

        inbox.expect("b");
    }

    @Test
    void nacksAndRejectsTakeEffectAtCommit() throws Exception {
        String dead = observer.queue();
        String queue = observer.queueDeadLetteringTo(dead, Map.of());
        observer.publish(queue, "requeued", "rejected");
        channel.basicNack(client.awaitMessage(queue).tag(), false, true);
        client.reject(client.awaitMessage(queue));
        assertThat(client.drain(queue)).isEmpty();
        assertThat(client.drain(dead)).isEmpty();

        channel.txCommit();

        assertThat(client.drain(queue)).containsExactly("requeued");
        assertThat(client.awaitMessage(dead).body()).isEqualTo("rejected");
    }

    @Test
    void aBadTagFailsAtOnce() throws Exception {
        Message message = client.get(observer.queueWith("once"));
        client.ack(message);

        Refusal.of(channel, ch -> client.ack(message))
                .closesChannel(406, "basic.ack")
                .saying("unknown delivery tag 1");
    }

    @Test
    void noAckDeliveriesAreOutsideTheTransaction() throws Exception {
        String queue = observer.queueWith("gone");
        Inbox.consumeNoAck(channel, queue).expect("gone");

        channel.txRollback();
        channel.close();

        Inbox.consume(observer.channel(), queue).expectNothing();
    }

    @Test
    void rollbackRequeuesNothingAndMakesTheTagsOutstandingAgain() throws Exception {
        String queue = observer.queueWith("a", "b");
        Message a = client.get(queue);
        client.ack(a);
        client.requeue(client.get(queue));

        channel.txRollback();
        assertThat(client.drain(queue)).isEmpty();
        client.ack(a);
        channel.txCommit();
        channel.close();

        Inbox.consume(observer.channel(), queue).expectOnly("b");
    }

    @Test
    void closingTheChannelRequeuesUncommittedAcks() throws Exception {
        String queue = observer.queueWith("acked");
        client.ack(client.get(queue));

        channel.close();

        assertThat(observer.awaitMessage(queue).redelivered()).isTrue();
    }

    @Test
    void recoverLeavesUncommittedAcksAlone() throws Exception {
        String queue = observer.queueWith("acked", "outstanding");
        client.ack(client.get(queue));
        client.get(queue);

        channel.basicRecover();

        assertThat(client.drain(queue)).containsExactly("outstanding");
    }
}
