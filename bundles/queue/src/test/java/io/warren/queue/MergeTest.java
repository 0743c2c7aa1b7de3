package io.warren.queue;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.spi.queue.Delivery;
import io.warren.spi.queue.Getter;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MergeTest {
    private static final QueueDefinition DEFINITION =
            new QueueDefinition("q", true, false, false, FieldTable.of(Map.of("x-max-priority", 2)));

    private final MemoryLog log = new MemoryLog(true);
    private StockQueue queue;

    @Test
    void appendsWhatAnotherCopyHadAsRepeatsOfItsOwnPriority() {
        lead();
        publish(1, 0);
        publish(2, 1);
        publish(3, 0);
        List<StoredItem> found = log.openGap(item -> idOf(item) < 3);
        lead();
        assertThat(queue.depth().ready()).isEqualTo(1);
        publish(4, 0);

        queue.merge(found, List.of());
        log.settle(queue::flush);
        lead();

        assertThat(takeAll()).containsExactly("2 again", "3 again", "4", "1 again");
    }

    @Test
    void marksAMergedMessageEvenAtItsFirstDelivery() {
        lead();
        publish(1, 0);
        List<StoredItem> found = log.openGap(item -> true);
        lead();
        publish(2, 0);

        queue.merge(found, List.of());

        assertThat(takeAll()).containsExactly("2", "1 again");
    }

    @Test
    void takesAResendOfAMessageThatItLacks() {
        lead();
        publish(1, 0);
        log.openGap(item -> true);
        lead();

        publish(1, 0);

        assertThat(takeAll()).containsExactly("1");
    }

    @Test
    void dropsWhatAnotherCopyHadSettled() {
        lead();
        publish(1, 0);
        publish(2, 0);
        publish(3, 0);
        List<StoredItem> settled =
                log.committedItems().filter(item -> item.key() == 1).toList();

        queue.merge(List.of(), settled);
        log.settle(queue::flush);

        assertThat(log.committedItems().map(MergeTest::idOf)).containsExactly(1L, 3L);
        assertThat(queue.depth().bytes()).isEqualTo(2 * Integer.BYTES);
        assertThat(takeAll()).containsExactly("1", "3");
    }

    @Test
    void dropsItemsThatNoNoteAccountsFor() {
        log.append(new Batch().add(Item.of(0, new byte[] {1})));
        log.storeNext();
        lead();

        publish(1, 0);

        assertThat(takeAll()).containsExactly("1");
    }

    private void lead() {
        FakeContext context = new FakeContext(log, new QueueModel(QueueRules.of(DEFINITION.arguments())), 0);
        context.memoryLimit = 1 << 20;
        queue = new StockQueue(DEFINITION, context);
        log.lead(queue);
        while (!context.ready) {
            assertThat(log.completeRead()).isTrue();
        }
    }

    private void publish(int id, int priority) {
        byte[] body = ByteBuffer.allocate(Integer.BYTES).putInt(id).array();
        queue.publish(new Message(Address.of("", "q"), MessageProperties.NONE.withPriority(priority), body), 7, id, 0);
        log.settle(queue::flush);
    }

    private static long idOf(StoredItem item) {
        return QueuedMessage.read(item).sequence();
    }

    private List<String> takeAll() {
        List<String> taken = new ArrayList<>();
        for (long left = queue.readyCount(); left > 0; left--) {
            queue.get(new Getter() {
                @Override
                public boolean autoAck() {
                    return true;
                }

                @Override
                public void deliver(Message message, boolean redelivered, Delivery delivery) {
                    taken.add(QueueModel.idOf(message) + (redelivered ? " again" : ""));
                }

                @Override
                public void remaining(long count) {}

                @Override
                public void empty() {
                    taken.add("nothing");
                }
            });
            log.settle(queue::flush);
        }
        return taken;
    }
}
