package io.warren.mirroring;

import static io.warren.simulator.Violation.check;

import io.warren.simulator.FakeDisk;
import io.warren.simulator.World;
import io.warren.spi.election.Mandate;
import io.warren.spi.replication.MirrorGroup;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.NoteName;
import io.warren.spi.storage.StoredItem;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;

/** All that the owners of one queue have done, against which whatever they hear is checked. */
final class History {
    /** The masters that succeeded each other in sync, since a group's founding or a gap. They share one order of commits. */
    private static final class Dynasty {
        State committed;
        long epochOfCommit;
    }

    private record Epoch(UUID group, long number) {}

    final UUID log;

    private final Fleet fleet;
    private final World world;
    private final List<State> states = new ArrayList<>(List.of(new State(null)));
    private final Map<Epoch, Dynasty> dynasties = new HashMap<>();
    private final Set<Epoch> led = new HashSet<>();
    private final Set<Long> keysGiven = new HashSet<>();

    /** By serial number, as are the next two. */
    private final Set<Long> confirmed = new TreeSet<>();

    private final Set<Long> consumed = new HashSet<>();

    /** Removed at a merge's word, which does not excuse their loss. */
    private final Set<Long> settled = new HashSet<>();

    private long lastSerial;
    private boolean hadGap;

    History(Fleet fleet, UUID log) {
        this.fleet = fleet;
        this.world = fleet.world;
        this.log = log;
    }

    byte[] newBody(int size) {
        return ByteBuffer.allocate(Long.BYTES + size).putLong(++lastSerial).array();
    }

    void consumed(byte[] body) {
        consumed.add(State.serialOf(body));
    }

    void settled(byte[] body) {
        settled.add(State.serialOf(body));
    }

    /** Marks a batch, and gives the state that it makes. */
    State extend(State parent, Batch batch) {
        batch.set(new Note(
                State.HEAD.kind(),
                State.HEAD.id(),
                new Encoder().putInt(states.size()).toArray()));
        batch.added().forEach(item -> world.reachIf(!keysGiven.add(item.key()), Milestone.KEY_GIVEN_AGAIN));
        State state = new State(parent);
        state.apply(batch);
        states.add(state);
        return state;
    }

    State empty() {
        return states.get(0);
    }

    private State headAmong(Collection<Note> notes) {
        return notes.stream()
                .filter(note -> NoteName.of(note).equals(State.HEAD))
                .map(note -> states.get(new Decoder(note.value()).getInt()))
                .findAny()
                .orElse(empty());
    }

    /** Checks what a new master starts from. After a gap, only what is published anew will be confirmed. */
    State lead(Node node, MirrorGroup group, long epoch, Manifest manifest) {
        check(led.add(new Epoch(group.id(), epoch)), Invariant.ONE_LEADER_PER_EPOCH, () -> epoch);
        boolean wasBehind = fleet.elections.claimOf(group, epoch).gapEpoch() == epoch;
        boolean gap = manifest.notes().contains(Note.GAP);
        hadGap |= fleet.elections.claimOf(group, epoch).gapEpoch() > 0;
        State head = headAmong(manifest.notes());
        State start = gap ? afterGap(head, manifest) : head;
        checkSuccessor(
                start.matches(manifest) && (gap || !wasBehind),
                () -> node + " has " + manifest.live() + " for " + head);
        check(
                start.includes(node.disk.contentsOf(log).items),
                Invariant.BODIES_ARE_INTACT,
                () -> node + " leads with others");

        Dynasty dynasty = dynastyOf(group, epoch);
        if (epoch >= dynasty.epochOfCommit && dynasty.committed != null) {
            checkSuccessor(
                    head.follows(dynasty.committed) && start.includes(stillDue(dynasty.committed.bodies)),
                    () -> node + " leads epoch " + epoch + " from " + start + ", after " + dynasty.committed);
        }
        if (!gap) {
            commit(group, epoch, start);
        }
        world.reachIf(wasBehind, Milestone.MIRROR_PROMOTED_FROM_BEHIND);
        world.reachIf(!wasBehind && epoch > 1, Milestone.IN_SYNC_MIRROR_PROMOTED);
        world.reachIf(!hadGap && gap, Milestone.IN_SYNC_MIRROR_PROMOTED_WHILE_FETCHING);
        return start;
    }

    /** A fork answers for nothing but its own disk, and so must know that it has a gap. */
    State fork(Node node, Manifest manifest) {
        hadGap = true;
        State start = afterGap(headAmong(manifest.notes()), manifest);
        checkSuccessor(start.matches(manifest), () -> node + " forks with " + manifest.live());
        return start;
    }

    void commitFork(Node node, State state) {
        check(
                headAmong(node.disk.contentsOf(log).notes.values()).follows(state),
                Invariant.COMMITS_ARE_SYNCED,
                () -> node + " lacks " + state + " of its fork");
        world.reached.add(Milestone.FORK_COMMITTED);
        confirm(state);
    }

    private static State afterGap(State head, Manifest manifest) {
        State rest = new State(head);
        rest.bodies.keySet().removeIf(key -> !manifest.live().contains(key));
        rest.notes.put(NoteName.of(Note.GAP), Note.GAP);
        rest.confirmed = true;
        return rest;
    }

    private static void checkSuccessor(boolean holds, Supplier<Object> detail) {
        check(holds, Invariant.SUCCESSORS_HAVE_WHAT_WAS_COMMITTED, detail);
    }

    private Dynasty dynastyOf(MirrorGroup group, long epoch) {
        return dynasties.computeIfAbsent(
                new Epoch(group.id(), fleet.elections.claimOf(group, epoch).gapEpoch()), unused -> new Dynasty());
    }

    private Map<Long, byte[]> stillDue(Map<Long, byte[]> bodies) {
        Map<Long, byte[]> due = new TreeMap<>(bodies);
        due.values()
                .removeIf(body -> consumed.contains(State.serialOf(body)) || settled.contains(State.serialOf(body)));
        return due;
    }

    void commit(MirrorGroup group, long epoch, State state) {
        Dynasty dynasty = dynastyOf(group, epoch);
        if (dynasty.committed == null || state.follows(dynasty.committed)) {
            dynasty.committed = state;
            dynasty.epochOfCommit = Math.max(epoch, dynasty.epochOfCommit);
        }
        checkSuccessor(
                dynasty.committed.follows(state),
                () -> "both " + state + " and " + dynasty.committed + " are committed");
        confirm(state);
    }

    private void confirm(State state) {
        for (State each = state; !each.confirmed; each = each.parent) {
            each.confirmed = true;
            confirmed.addAll(each.unconfirmed);
        }
    }

    /** A master that was replaced from behind cannot know it, and answers only for its own disk. */
    void checkSynced(Node master, MirrorGroup group, long epoch, State state) {
        Mandate stored = fleet.elections.mandateOf(group);
        world.reachIf(stored.epoch() > epoch, Milestone.REPLACED_MASTER_COMMITTED);
        Map<Long, byte[]> due = stillDue(state.bodies);
        for (Node node : fleet.nodes) {
            if (node == master
                    || (stored.gapEpoch() <= epoch && stored.epoch() >= epoch && stored.vouchesFor(node.id()))) {
                FakeDisk.Contents disk = node.disk.contentsOf(log);
                check(
                        headAmong(disk.notes.values()).follows(state)
                                && disk.items.keySet().containsAll(due.keySet()),
                        Invariant.COMMITS_ARE_SYNCED,
                        () -> node + " lacks " + state + " of epoch " + epoch + " under " + stored);
            }
        }
    }

    void checkMayFind(List<StoredItem> found) {
        check(hadGap || found.isEmpty(), Invariant.NOTHING_IS_DUPLICATED, () -> "a merge found items without a gap");
    }

    /** The items that were confirmed and never consumed, and are not among these. */
    Set<Long> missingFrom(Map<Long, byte[]> bodies) {
        Set<Long> missing = new TreeSet<>(confirmed);
        missing.removeAll(consumed);
        State.serialsOf(bodies).forEach(missing::remove);
        return missing;
    }
}
