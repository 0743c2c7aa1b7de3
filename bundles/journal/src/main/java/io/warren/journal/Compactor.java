package io.warren.journal;

import io.warren.journal.Span.Piece;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Empties the sparsest segment while more than half of the journal is dead. It goes in small steps: the upkeep thread reads
 * some items, and the committer appends those that are still live by then.
 */
final class Compactor {
    private static final Logger LOG = LoggerFactory.getLogger(Compactor.class);

    /** Dead space that is tolerated besides, as a segment that is left alone for a while usually empties by itself. */
    private static final int SLACK_SEGMENTS = 2;

    private final Disk disk;
    private final Sizes sizes;
    private final Catalog catalog;
    private final Appender appender;
    private final ItemReader reader;
    private final Set<Long> unreadable = new HashSet<>();
    private @Nullable Segment victim;
    private boolean stepping;

    Compactor(Disk disk, Sizes sizes, Catalog catalog, Appender appender, ItemReader reader) {
        this.disk = disk;
        this.sizes = sizes;
        this.catalog = catalog;
        this.appender = appender;
        this.reader = reader;
    }

    /** The next {@linkplain Chores#start chore}, if any is called for. */
    @Nullable
    Supplier<Runnable> nextStep(Collection<Segment> candidates) {
        if (stepping) {
            return null;
        }
        if (victim == null || victim.isEmpty()) {
            victim = choose(candidates);
        }
        Segment source = victim;
        if (source == null || disk.freeBytes() < source.liveBytes() + sizes.reserveBytes()) {
            victim = null;
            return null;
        }
        stepping = true;
        Map<UUID, List<Piece>> pieces = plan(source);
        return () -> {
            try {
                Map<UUID, List<Item>> items = fetch(pieces);
                return () -> move(source, items);
            } catch (StorageException | OutOfMemoryError e) {
                return () -> giveUp(source, e);
            }
        };
    }

    private @Nullable Segment choose(Collection<Segment> candidates) {
        long excess = 0;
        Segment sparsest = null;
        for (Segment segment : candidates) {
            if (!unreadable.contains(segment.generation())) {
                excess += footprint(segment) - 2 * segment.liveBytes();
                if (sparsest == null || density(segment) < density(sparsest)) {
                    sparsest = segment;
                }
            }
        }
        return excess > SLACK_SEGMENTS * sizes.segmentBytes() ? sparsest : null;
    }

    /** Each restart leaves a short segment, which counts for more than its size so that they do not pile up. */
    private long footprint(Segment segment) {
        return Math.max(segment.fileBytes(), sizes.segmentBytes() / 8);
    }

    private double density(Segment segment) {
        return (double) segment.liveBytes() / footprint(segment);
    }

    private Map<UUID, List<Piece>> plan(Segment source) {
        Map<UUID, List<Piece>> pieces = new LinkedHashMap<>();
        long budget = sizes.stepBytes();
        for (Span span = source.firstSpan(); span != null && budget > 0; span = span.next) {
            pieces.computeIfAbsent(span.log, log -> new ArrayList<>()).add(span.piece(span.first, span.last));
            budget -= span.bytes;
        }
        return pieces;
    }

    private Map<UUID, List<Item>> fetch(Map<UUID, List<Piece>> pieces) {
        Map<UUID, List<Item>> fetched = new LinkedHashMap<>();
        pieces.forEach((log, ofLog) -> {
            ofLog.sort(Comparator.comparingLong(Piece::first));
            ReadResult result =
                    reader.read(new ReadPlan(log, ofLog, Long.MAX_VALUE, sizes.stepBytes(), Integer.MAX_VALUE));
            fetched.put(log, result.items().stream().map(Compactor::toItem).toList());
        });
        return fetched;
    }

    private static Item toItem(StoredItem stored) {
        return Item.of(
                stored.key(),
                ChangeCodec.readBytes(stored.payload(), stored.payload().remaining()));
    }

    private void move(Segment source, Map<UUID, List<Item>> fetched) {
        stepping = false;
        fetched.forEach((log, items) -> {
            LogState state = catalog.view(log);
            Batch stillLive = new Batch();
            for (Item item : items) {
                Span span = state.find(item.key(), item.key());
                if (span != null && span.segment == source) {
                    stillLive.add(item);
                }
            }
            appender.move(log, stillLive);
        });
    }

    /** The segment stays as it is, so the damage fails only the log that comes to read it. */
    private void giveUp(Segment source, Throwable cause) {
        LOG.error("A segment cannot be compacted. {}", cause.getMessage(), cause);
        unreadable.add(source.generation());
        victim = null;
        stepping = false;
    }
}
