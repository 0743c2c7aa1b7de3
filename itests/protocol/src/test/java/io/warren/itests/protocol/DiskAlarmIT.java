package io.warren.itests.protocol;

import static io.warren.itests.protocol.support.Fixtures.eventually;
import static io.warren.itests.protocol.support.Fixtures.numbers;
import static io.warren.itests.protocol.support.Fixtures.persistent;
import static io.warren.itests.protocol.support.Fixtures.randomBytes;
import static org.assertj.core.api.Assertions.assertThat;

import io.warren.itests.harness.Broker;
import io.warren.itests.harness.BrokerKind;
import io.warren.itests.protocol.support.Client;
import io.warren.itests.protocol.support.Confirms;
import io.warren.itests.protocol.support.Events;
import io.warren.itests.protocol.support.Inbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sets the limit a little below the free space, and crosses it with a file. */
class DiskAlarmIT {
    /** How far other programs may move the free space, either way, without disturbing the test. */
    private static final long MARGIN = 750_000_000;

    @TempDir
    private Path folder;

    @Test
    void publishersAreBlockedWhileTheDiskIsLowAndNothingIsLost() throws Exception {
        long limit = Files.getFileStore(folder).getUsableSpace() - MARGIN;
        try (Broker broker = BrokerKind.selected()
                        .builder()
                        .set("disk_free_limit.absolute", limit)
                        .start();
                var publisher = new Client(broker);
                var consumer = new Client(broker)) {
            var notices = new Events<String>();
            publisher.connection().addBlockedListener(notices::add, () -> notices.add("unblocked"));
            var confirms = new Confirms(publisher.channel());
            String backlog = publisher.queueWith("from before");
            String queue = publisher.queue();
            var published = new AtomicInteger();

            Path ballast = fillDiskDownTo(limit - MARGIN);
            eventually().pollInterval(Duration.ofMillis(50)).until(() -> {
                publisher.publish(queue, persistent(), "" + published.getAndIncrement());
                return notices.waiting() > 0;
            });
            assertThat(notices.next()).contains("disk");

            String held = consumer.queue();
            Inbox inbox = Inbox.consume(consumer.channel(), held);
            publisher.publish(held, "held back");
            inbox.expectNothing();
            assertThat(consumer.drain(backlog)).containsExactly("from before");

            Files.delete(ballast);
            assertThat(notices.next()).isEqualTo("unblocked");
            inbox.expect("held back");
            confirms.expectAllAcked();
            assertThat(consumer.drain(queue)).containsExactly(numbers(published.get()));
        }
    }

    private Path fillDiskDownTo(long free) throws IOException {
        Path ballast = folder.resolve("ballast");
        FileStore disk = Files.getFileStore(folder);
        byte[] incompressible = randomBytes(16 << 20);
        try (OutputStream out = Files.newOutputStream(ballast)) {
            while (disk.getUsableSpace() > free) {
                out.write(incompressible);
            }
        }
        return ballast;
    }
}
