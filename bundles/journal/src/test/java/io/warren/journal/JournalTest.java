package io.warren.journal;

import static io.warren.journal.Owner.items;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** With real files and threads. */
@Timeout(60)
class JournalTest {
    private static final UUID LOG = new UUID(0, 1);

    @TempDir
    private Path data;

    private Path folder() {
        return data.resolve("node/journal");
    }

    private Journal open() {
        return new Journal(folder());
    }

    @Test
    void closingCommitsWhatWasAppendedAndLeavesNoThread() {
        try (Journal journal = open()) {
            Owner owner = new Owner(journal, LOG);
            owner.log.append(items(0, 3000, 1000));
            owner.log.read(0, 10, 100, result -> {});
            owner.log.close();
        }

        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("warren-journal")));
        try (Journal journal = open()) {
            new Owner(journal, LOG).assertHolds(LongStream.range(0, 3000), 1000);
        }
    }

    @Test
    void anItemMayBeLargerThanASegment() {
        int size = (int) Sizes.DEFAULT.segmentBytes() + 12_345;
        try (Journal journal = open()) {
            new Owner(journal, LOG).commit(items(0, 1, size).add(Item.of(1, new byte[] {7})));
        }

        try (Journal journal = open()) {
            assertThat(new Owner(journal, LOG).readAll(1000).values())
                    .containsExactly(ByteBuffer.wrap(Owner.payload(0, size)), ByteBuffer.wrap(new byte[] {7}));
        }
    }

    @Test
    void onlyTheOwnerMayReadTheFiles() throws IOException {
        open().close();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder())))
                .isEqualTo("rwx------");
        try (Stream<Path> files = Files.list(folder())) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .isEqualTo("rw-------"));
        }
    }

    @Test
    void aFolderInUseIsRefusedInThisProcessAndInAnother() throws Exception {
        try (Journal journal = open()) {
            assertThatThrownBy(this::open).hasMessageContaining("is in use");

            Process other = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            JournalBenchmark.class.getName(),
                            folder().toString(),
                            "drain")
                    .redirectErrorStream(true)
                    .start();

            assertThat(other.getInputStream()).asString(UTF_8).contains("is in use");
            assertThat(other.waitFor()).isNotZero();
            new Owner(journal, LOG).commit(items(0, 1, 10));
        }
    }

    @Test
    void aRefusedStartLetsGoOfTheFolder() throws IOException {
        open().close();
        Path aside = Files.move(folder().resolve(Checkpoint.NAME), data.resolve("aside"));

        assertThatThrownBy(this::open).hasMessageContaining(Checkpoint.NAME + " is missing");

        Files.move(aside, folder().resolve(Checkpoint.NAME));
        open().close();
    }

    @Test
    void aSlowSyncIsSharedByManyAppends() {
        SlowDisk disk = new SlowDisk(new FileDisk(folder()), new AtomicInteger());
        try (Journal journal = new Journal(disk, disk.real()::close, Sizes.DEFAULT, failure -> {})) {
            List<Owner> owners = LongStream.range(0, 20)
                    .mapToObj(number -> new Owner(journal, new UUID(1, number)))
                    .toList();

            for (int key = 0; key < 200; key++) {
                for (Owner owner : owners) {
                    owner.log.append(items(key, 1, 40));
                }
            }
            owners.forEach(owner -> owner.awaitCommit(200));
        }

        assertThat(disk.syncs().get()).isLessThan(20 * 200 / 10);
    }

    @Test
    void ownersOnManyThreadsKeepTheirItemsThroughRollsAndCompaction() throws Exception {
        FileDisk disk = new FileDisk(folder());
        ExecutorService threads = Executors.newFixedThreadPool(4);
        List<UUID> logs = Stream.generate(UUID::randomUUID).limit(4).toList();
        try (Journal journal = new Journal(disk, disk::close, new Sizes(64 << 10, 2048, 8192), failure -> {})) {
            logs.stream()
                    .map(id -> CompletableFuture.runAsync(() -> publishAndLeaveStragglers(journal, id), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
            await().until(() ->
                    Segment.generationsAmong(disk.list(), Segment.SUFFIX).size() < 30);
        } finally {
            threads.shutdown();
        }

        try (Journal journal = open()) {
            for (UUID id : logs) {
                new Owner(journal, id).assertHolds(LongStream.range(0, 300).map(number -> 20 * number), 300);
            }
        }
    }

    private static void publishAndLeaveStragglers(Journal journal, UUID id) {
        Owner owner = new Owner(journal, id);
        for (int key = 0; key < 6000; key += 20) {
            owner.log.append(items(key, 20, 300));
            assertThat(owner.read(key, key + 19, 1 << 20).items()).hasSize(20);
            owner.commit(new Batch().remove(key + 1, key + 19));
        }
        owner.assertHolds(LongStream.range(0, 300).map(number -> 20 * number), 300);
        owner.log.close();
    }
}
