package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.unique;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.protocol.support.Inbox;
import io.warren.itests.protocol.support.Message;
import io.warren.itests.protocol.support.ProtocolTest;
import io.warren.itests.protocol.support.Refusal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueIT extends ProtocolTest {
    @Test
    void generatedNamesAreUrlSafeAndDistinct() throws Exception {
        List<String> names = List.of(
                channel.queueDeclare().getQueue(), channel.queueDeclare().getQueue());

        assertThat(names).doesNotHaveDuplicates().allMatch(name -> name.matches("amq\\.gen-[\\w-]{22}"));
    }

    @Test
    void theAmqPrefixIsReserved() throws Exception {
        client.refusalOf(ch -> ch.queueDeclare("amq.x", false, false, false, null))
                .closesChannel(403, "queue.declare")
                .saying("queue name 'amq.x' contains reserved prefix 'amq.*'");
    }

    @Test
    void lineBreaksAreRemovedFromTheName() throws Exception {
        String name = unique("queue");

        assertThat(channel.queueDeclare("\r" + name + "\n.end", false, false, false, null)
                        .getQueue())
                .isEqualTo(name + ".end");
    }

    @Test
    void aMissingQueueIsNotFound() throws Exception {
        expectNotFound("queue.declare", ch -> ch.queueDeclarePassive("missing"));
        expectNotFound("queue.purge", ch -> ch.queuePurge("missing"));
        expectNotFound("basic.get", ch -> ch.basicGet("missing", true));
        expectNotFound("basic.consume", ch -> Inbox.consume(ch, "missing"));
    }

    @Test
    void anEmptyNameMeansTheLastDeclaredQueue() throws Exception {
        client.queueWith("earlier");
        String queue = client.queueWith("got", "purged");

        assertThat(client.get("").body()).isEqualTo("got");
        assertThat(channel.queuePurge("").getMessageCount()).isEqualTo(1);
        Inbox inbox = Inbox.consume(channel, "");
        client.publish(queue, "consumed");
        inbox.expect("consumed");
        channel.queueDelete("");
        assertThat(client.queueExists(queue)).isFalse();
    }

    @Test
    void anEmptyNameNeedsAQueueDeclaredOnTheSameChannel() throws Exception {
        client.queue();

        client.refusalOf(ch -> ch.basicGet("", true))
                .closesChannel(404, "basic.get")
                .saying("no previously declared queue");
    }

    @ParameterizedTest
    @CsvSource({"false, false, durable, false, true", "true, true, auto_delete, true, false"})
    void aRedeclareMustMatch(boolean durable, boolean autoDelete, String field, String received, String current)
            throws Exception {
        String queue = client.queue();

        client.refusalOf(ch -> ch.queueDeclare(queue, durable, false, autoDelete, null))
                .closesChannel(406, "queue.declare")
                .saying(
                        "inequivalent arg '%s' for queue '%s' in vhost '/': received '%s' but current is '%s'",
                        field, queue, received, current);
    }

    @Test
    void deletingAMissingQueueSucceeds() throws Exception {
        assertThat(channel.queueDelete(unique("missing")).getMessageCount()).isZero();
    }

    @Test
    void ifUnusedKeepsAQueueThatHasAConsumer() throws Exception {
        String queue = client.queue();
        Inbox inbox = Inbox.consume(channel, queue);

        client.refusalOf(ch -> ch.queueDelete(queue, true, false))
                .closesChannel(406, "queue.delete")
                .saying("queue '%s' in vhost '/' in use", queue);
        inbox.cancel();
        channel.queueDelete(queue, true, false);
        assertThat(client.queueExists(queue)).isFalse();
    }

    @Test
    void ifEmptyKeepsAQueueThatHasMessages() throws Exception {
        String queue = client.queueWith("kept");

        client.refusalOf(ch -> ch.queueDelete(queue, false, true))
                .closesChannel(406, "queue.delete")
                .saying("queue '%s' in vhost '/' not empty", queue);
        assertThat(client.drain(queue)).containsExactly("kept");
        channel.queueDelete(queue, false, true);
        assertThat(client.queueExists(queue)).isFalse();
    }

    @Test
    void aRedeclaredQueueHasNoneOfItsPredecessorsMessages() throws Exception {
        String queue = client.queueWith("held", "ready");
        Message held = client.get(queue);
        channel.queueDelete(queue);
        channel.queueDeclare(queue, true, false, false, null);

        client.requeue(held);
        client.publish(queue, "new");

        assertThat(client.drain(queue)).containsExactly("new");
    }

    @Test
    void purgeLeavesUnacknowledgedMessages() throws Exception {
        String queue = client.queueWith("held", "a", "b");
        Message held = client.get(queue);

        assertThat(channel.queuePurge(queue).getMessageCount()).isEqualTo(2);
        client.requeue(held);
        assertThat(client.drain(queue)).containsExactly("held");
    }

    @Test
    void countsAreOfReadyMessagesOnly() throws Exception {
        String queue = client.queueWith("a", "b", "c");

        assertThat(channel.basicGet(queue, false).getMessageCount()).isEqualTo(2);
        assertThat(channel.basicGet(queue, false).getMessageCount()).isEqualTo(1);
        assertThat(channel.queueDeclare(queue, true, false, false, null).getMessageCount())
                .isEqualTo(1);
    }

    @Test
    void declareOkCountsConsumers() throws Exception {
        String queue = client.queue();
        Inbox.consume(channel, queue);
        Inbox.consume(client.newChannel(), queue);

        assertThat(channel.queueDeclarePassive(queue).getConsumerCount()).isEqualTo(2);
    }

    @Test
    void getPurgeAndDeleteSeeThePublishJustBeforeThem() throws Exception {
        String queue = client.queue();

        for (String body : numbers(100)) {
            client.publish(queue, persistent(), body);
            assertThat(client.get(queue).body()).isEqualTo(body);
            client.publish(queue, persistent(), body);
            assertThat(channel.queuePurge(queue).getMessageCount()).isEqualTo(1);
        }
        channel.basicAck(0, true);
        client.publish(queue, persistent(), "last");
        assertThat(channel.queueDelete(queue).getMessageCount()).isEqualTo(1);
    }

    private void expectNotFound(String method, Refusal.Action action) throws Exception {
        client.refusalOf(action).closesChannel(404, method).saying("no queue 'missing' in vhost '/'");
    }
}
