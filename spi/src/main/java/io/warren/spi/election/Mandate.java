package io.warren.spi.election;

import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Who leads a group of copies, and who holds the others.
 *
 * @param version zero for the mandate that a group is founded with, which is never stored; one more with each change
 * @param epoch one more with each claim
 * @param inSync the mirrors that have all that was ever committed, eldest first
 * @param behind the other nodes that may hold a copy
 * @param gapEpoch the last epoch that was claimed by a node which was not in sync; zero if none was
 * @param resigned whether the master has stopped cleanly
 */
public record Mandate(
        int version, long epoch, UUID master, List<UUID> inSync, List<UUID> behind, long gapEpoch, boolean resigned) {
    /** The first of the founders leads, and the others begin in sync. */
    public static Mandate founding(List<UUID> founders) {
        return new Mandate(
                0, 1, founders.get(0), List.copyOf(founders.subList(1, founders.size())), List.of(), 0, false);
    }

    public static Mandate read(Decoder in) {
        return new Mandate(
                in.getInt(),
                in.getLong(),
                in.getId(),
                in.getList(Decoder::getId),
                in.getList(Decoder::getId),
                in.getLong(),
                in.getFlag());
    }

    /** Whoever stores or sends these bytes gives them a version. */
    public Encoder writeTo(Encoder out) {
        return out.putInt(version)
                .putLong(epoch)
                .putId(master)
                .putList(inSync, Encoder::putId)
                .putList(behind, Encoder::putId)
                .putLong(gapEpoch)
                .putFlag(resigned);
    }

    /** Those in sync, and then those that are behind. */
    public List<UUID> mirrors() {
        return Stream.concat(inSync.stream(), behind.stream()).toList();
    }

    /** Whether a node is the master or in sync. */
    public boolean vouchesFor(UUID node) {
        return master.equals(node) || inSync.contains(node);
    }

    public boolean names(UUID node) {
        return vouchesFor(node) || behind.contains(node);
    }

    /** The next mandate of the same master. */
    public Mandate withMirrors(List<UUID> newInSync, List<UUID> newBehind) {
        return new Mandate(version + 1, epoch, master, List.copyOf(newInSync), List.copyOf(newBehind), gapEpoch, false);
    }

    /** The next mandate, once the master has stopped cleanly. */
    public Mandate resignation() {
        return new Mandate(version + 1, epoch, master, inSync, behind, gapEpoch, true);
    }

    /**
     * The next mandate if a node takes over. Nobody is in sync with a claimant that was not in sync itself.
     *
     * @param present which of the others it can reach
     */
    public Mandate claimedBy(UUID claimant, Predicate<UUID> present) {
        return succession(claimant, !vouchesFor(claimant), present);
    }

    /** The next mandate if a node takes over with a copy that has forked, which nobody is in sync with either. */
    public Mandate seizedBy(UUID claimant) {
        return succession(claimant, true, node -> false);
    }

    private Mandate succession(UUID claimant, boolean gap, Predicate<UUID> present) {
        List<UUID> others = Stream.of(inSync, List.of(master), behind)
                .flatMap(List::stream)
                .filter(node -> !node.equals(claimant))
                .toList();
        List<UUID> kept = others.stream()
                .filter(node -> !gap && vouchesFor(node) && present.test(node))
                .toList();
        return new Mandate(
                version + 1,
                epoch + 1,
                claimant,
                kept,
                others.stream().filter(node -> !kept.contains(node)).toList(),
                gap ? epoch + 1 : gapEpoch,
                false);
    }
}
