package io.warren.mirroring;

import io.warren.simulator.FakeDisk;
import io.warren.simulator.Machine;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.partition.Side;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.Note;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A machine that runs mirroring. */
final class Node extends Machine implements Neighbourhood {
    final FakeDisk disk;
    final FakeElections.Access elections;
    final Map<Queue, Owner> owners = new LinkedHashMap<>();

    Mirroring mirroring;

    private final Fleet fleet;
    private Side.Stance stance = Side.Stance.UNITED;
    private boolean won;
    private boolean stopping;

    Node(Fleet fleet, String name) {
        super(fleet.world, name);
        this.fleet = fleet;
        elections = fleet.elections.new Access();
        disk = new FakeDisk(world) {
            @Override
            protected List<Note> recoverNotes(UUID log) {
                List<Note> notes = super.recoverNotes(log);
                if (world.has(Flaw.DISK_LOSES_WHAT_WAS_INHERITED)) {
                    notes.replaceAll(note -> OwnNote.LINEAGE.is(note) ? disinherited(Lineage.read(note)) : note);
                }
                return notes;
            }
        };
    }

    private static Note disinherited(Lineage lineage) {
        return Lineage.blank(lineage.group(), lineage.epoch()).note();
    }

    @Override
    public FakeDisk disk() {
        return disk;
    }

    @Override
    protected Receiver boot() {
        stopping = false;
        mirroring = new Mirroring(disk, elections, this, fleet.limits);
        return mirroring.post();
    }

    @Override
    protected void halted() {
        owners.clear();
    }

    /** Runs the queue as it is now defined. */
    void open(Queue queue) {
        worker.execute(() -> {
            Owner owner = owners.get(queue);
            if (owner != null && owner.group == queue.group) {
                owner.mirror.configure(queue.policy.arguments());
            } else if (!stopping) {
                closeNow(queue);
                owners.put(queue, new Owner(this, queue));
            }
        });
    }

    boolean hasCopyOf(Queue queue) {
        return !owners.get(queue).mirror.status().role().equals("none");
    }

    void close(Queue queue) {
        worker.execute(() -> closeNow(queue));
    }

    /** Closes every queue until the next start, and then runs an action once the resignations are through. */
    void closeAll(Runnable then) {
        worker.execute(() -> {
            stopping = true;
            List.copyOf(owners.keySet()).forEach(this::closeNow);
            mirroring.resigned().thenRun(then);
        });
    }

    private void closeNow(Queue queue) {
        Optional.ofNullable(owners.remove(queue)).ifPresent(Owner::close);
    }

    @Override
    public UUID self() {
        return id();
    }

    @Override
    public List<Member> members() {
        return fleet.members;
    }

    @Override
    public boolean isReachedByOthers(UUID other) {
        return fleet.nodes.stream()
                .filter(third -> third != this && !third.id().equals(other) && third.isUp())
                .filter(third -> fleet.wire(this, third).seemsOpenTo(this))
                .anyMatch(third -> fleet.wiresOf(third).stream()
                        .anyMatch(wire ->
                                (wire.one.id().equals(other) || wire.other.id().equals(other))
                                        && wire.seemsOpenTo(third)));
    }

    void take(Side.Stance verdict, boolean hasWon) {
        stance = verdict;
        won = hasWon;
        mirroring.surroundingsChanged();
    }

    @Override
    public Side.Stance stance() {
        return stance;
    }

    @Override
    public boolean hasWon() {
        return won;
    }

    @Override
    public void merged(String queue, UUID from, long recovered, long settled) {
        world.reachIf(won && recovered > 0, Milestone.WINNER_MERGED_ANOTHER_SIDE);
    }

    @Override
    public long newBranch() {
        return world.random.nextLong(Lineage.FIRST_FORK, KeyRanges.HIGHEST);
    }
}
