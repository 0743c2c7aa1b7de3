package io.warren.mirroring;

import io.warren.api.ReplyCode;
import io.warren.api.message.FieldTable;
import io.warren.spi.election.Elections;
import io.warren.spi.election.Mandate;
import io.warren.spi.post.Correspondent;
import io.warren.spi.post.Office;
import io.warren.spi.replication.GroupStatus;
import io.warren.spi.replication.Mirror;
import io.warren.spi.replication.MirrorGroup;
import io.warren.spi.replication.MirrorListener;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.ReadResult;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** This node's part in one group. It passes what happens to its present {@link Role}, and changes roles. Only its worker uses it. */
final class MirrorReplica implements Mirror, Correspondent {
    private static final long HANDOVER_MILLIS = 5000;

    private record Handover(UUID to, CompletableFuture<Void> done, Worker.Timer timer) {}

    final MirrorGroup group;
    final UUID self;
    final Office office;
    final Elections elections;
    final Neighbourhood nodes;
    final Limits limits;
    final MirrorListener listener;

    /** Whether a claim of this copy may have won without its hearing of that, in this process or in an earlier one. */
    boolean claimInDoubt;

    private final Mirroring provider;
    private final ReplicatedLog log;
    private MirrorPolicy policy;

    /** Null until the local log has opened. */
    private @Nullable Copy copy;

    /** Null until then, and once the replica is closed. */
    private @Nullable Role role;

    private @Nullable Handover handover;

    /** The latest epoch that it has heard from. The copy's own is what outlasts a restart. */
    private long epoch;

    private long lastStep;
    private boolean reluctant;
    private boolean hadMaster;
    private boolean closed;

    MirrorReplica(Mirroring provider, MirrorGroup group, MirrorPolicy policy, Office office, MirrorListener listener) {
        this.provider = provider;
        this.group = group;
        this.policy = policy;
        this.office = office;
        this.listener = listener;
        this.elections = provider.elections;
        this.nodes = provider.nodes;
        this.limits = provider.limits;
        this.self = nodes.self();
        this.log = provider.local.open(group.log(), task -> office.worker().execute(() -> guard(task)), new LocalLog());
    }

    private void loaded(Manifest stored) {
        boolean firstMaster = group.founders().get(0).equals(self);
        copy = new Copy(group.id(), log, stored, firstMaster);
        epoch = copy.epoch();
        claimInDoubt = epoch > 0 && hasCopy();
        office.open(group.id(), this);
        if (epoch > 0 || copy.isFork() || !group.founders().contains(self)) {
            become(new Seeker(this, null));
        } else {
            become(firstMaster ? new Master(this, foundingMandate()) : new Seeker(this, foundingMandate()));
        }
    }

    Copy copy() {
        return Objects.requireNonNull(copy);
    }

    MirrorPolicy policy() {
        return policy;
    }

    Mandate foundingMandate() {
        return Mandate.founding(group.founders());
    }

    boolean hasCopy() {
        return copy != null
                && !copy.isDismissed()
                && (copy.epoch() > 0 || group.founders().contains(self));
    }

    boolean isReluctant() {
        return reluctant;
    }

    boolean hasHadMaster() {
        return hadMaster;
    }

    long nextStep() {
        return ++lastStep;
    }

    Line lineTo(UUID node, long lineEpoch, long session) {
        return new Line(office, group.id(), node, lineEpoch, session);
    }

    /** A fault here stops this copy, and no other. */
    void guard(Runnable work) {
        if (closed) {
            return;
        }
        try {
            work.run();
        } catch (RuntimeException e) {
            close(false);
            listener.failed(
                    e instanceof StorageException known ? known : new StorageException("mirroring failed: " + e, e));
        }
    }

    void become(Role next) {
        Role old = role;
        role = next;
        if (old != null) {
            old.end();
        }
        if (old instanceof Leader leader) {
            // Whoever leads next on this node, or was asked to take over, speaks to the others itself.
            if (!(next instanceof Leader) && !(old instanceof Master master && master.hasSuccessor())) {
                sayAbsent(leader.mandate(), next instanceof Follower ? next.mandate() : null, false);
            }
            if (leader.isLeading()) {
                listener.deposed(leader.status().epoch());
            }
        }
        Mandate mandate = next.mandate();
        if ((next instanceof Master || next instanceof Follower) && mandate != null) {
            epoch = mandate.epoch();
            hadMaster = true;
            handedOverTo(mandate.master());
        }
        next.run(next::begin);
    }

    /** Tells the others of a mandate, except the master of a later one that this copy follows. */
    private void sayAbsent(Mandate mandate, @Nullable Mandate followed, boolean resigned) {
        Stream.concat(Stream.of(mandate.master()), mandate.mirrors().stream())
                .filter(node -> followed == null || !node.equals(followed.master()))
                .forEach(node ->
                        lineTo(node, mandate.epoch(), Line.NO_SESSION).send(Kind.ABSENT, out -> out.putFlag(resigned)));
    }

    @Override
    public void received(UUID sender, Decoder bytes) {
        withRole(current -> {
            Kind.Received letter = Kind.Received.read(sender, bytes);
            if (letter.kind() != Kind.INVITE) {
                current.received(letter);
                return;
            }
            Line line = lineTo(sender, letter.epoch(), letter.session());
            if (letter.epoch() < epoch) {
                line.send(Kind.REFUSED);
            } else if (current instanceof Fork) {
                line.send(Kind.ABSENT, out -> out.putFlag(false));
            } else {
                become(new Follower(this, line, Mandate.read(letter.fields())));
            }
        });
    }

    @Override
    public void linked(UUID node) {
        withRole(current -> current.linked(node));
    }

    @Override
    public void lost(UUID node) {
        withRole(current -> current.lost(node));
    }

    void reconsider() {
        withRole(Role::reviewSoon);
    }

    private void withRole(Consumer<Role> action) {
        Role current = role;
        if (current != null) {
            guard(() -> action.accept(current));
        }
    }

    boolean isServingAsFork() {
        return role instanceof Fork;
    }

    private Master master() {
        if (leader() instanceof Master master) {
            return master;
        }
        throw ReplyCode.PRECONDITION_FAILED.because(
                "the queue has forked, and has no mirrors until the partition is healed");
    }

    private Leader leader() {
        if (role instanceof Leader leader && leader.isLeading()) {
            return leader;
        }
        throw ReplyCode.RESOURCE_LOCKED.because("the queue's master has just changed");
    }

    @Override
    public long append(Batch batch) {
        return leader().append(batch);
    }

    @Override
    public void read(long first, long last, int maxBytes, Consumer<ReadResult> result) {
        Leader leader = leader();
        copy().read(first, last, maxBytes, found -> leader.run(() -> result.accept(found)));
    }

    @Override
    public void snapshot(Consumer<Manifest> result) {
        Leader leader = leader();
        Manifest manifest = copy().manifest();
        office.worker().execute(() -> leader.run(() -> result.accept(manifest)));
    }

    @Override
    public boolean isReplicated() {
        return true;
    }

    @Override
    public void configure(FieldTable arguments) {
        MirrorPolicy changed = MirrorPolicy.of(arguments);
        if (!changed.equals(policy)) {
            policy = changed;
            reconsider();
        }
    }

    @Override
    public CompletionStage<Void> synchronise() {
        return master().synchronise();
    }

    @Override
    public boolean cancelSynchronisation() {
        return master().cancelSynchronisation();
    }

    @Override
    public CompletionStage<Void> addMember(UUID node) {
        return refuseChangeOfMembers();
    }

    @Override
    public CompletionStage<Void> removeMember(UUID node) {
        return refuseChangeOfMembers();
    }

    private static CompletionStage<Void> refuseChangeOfMembers() {
        return CompletableFuture.failedFuture(
                ReplyCode.PRECONDITION_FAILED.because("a mirrored queue's policy decides where its mirrors are"));
    }

    @Override
    public CompletionStage<Void> handOver(UUID node) {
        Master master = master();
        if (handover != null) {
            return CompletableFuture.failedFuture(
                    ReplyCode.RESOURCE_LOCKED.because("the queue's master is being moved already"));
        } else if (!master.canHandOverTo(node)) {
            return CompletableFuture.failedFuture(ReplyCode.PRECONDITION_FAILED.because(
                    "node " + nodes.nameOf(node) + " has no synchronised mirror of the queue"));
        }
        handover = new Handover(
                node,
                new CompletableFuture<>(),
                office.worker().schedule(office.worker().now() + HANDOVER_MILLIS, () -> {
                    if (role instanceof Master unmoved) {
                        unmoved.handOver(null);
                    }
                    handedOverTo(self);
                }));
        master.handOver(node);
        return handover.done();
    }

    /** Ends the handover that is under way, if any. */
    void handedOverTo(UUID master) {
        Handover ending = handover;
        handover = null;
        if (ending == null) {
            return;
        }
        ending.timer().cancel();
        if (ending.to().equals(master)) {
            ending.done().complete(null);
        } else {
            ending.done()
                    .completeExceptionally(ReplyCode.PRECONDITION_FAILED.because(
                            "node " + nodes.nameOf(ending.to()) + " did not take over"));
        }
    }

    @Override
    public void setReluctant(boolean isReluctant) {
        reluctant = isReluctant;
    }

    @Override
    public GroupStatus status() {
        if (role instanceof Leader leader) {
            return leader.status();
        }
        Mandate mandate = role == null ? null : role.mandate();
        if (!hasCopy() || (mandate != null && !mandate.names(self))) {
            // A node that says it has no copy is believed when queues are deleted, so it waits until it has looked.
            return new GroupStatus(copy == null ? "candidate" : "none", null, 0, 0, 0, 0, 0, List.of());
        }
        List<GroupStatus.Copy> copies = mandate == null
                ? List.of(new GroupStatus.Copy(self, false, false))
                : Stream.concat(Stream.of(mandate.master()), mandate.mirrors().stream())
                        .map(node -> new GroupStatus.Copy(node, mandate.vouchesFor(node), false))
                        .toList();
        if (role instanceof Follower && mandate != null) {
            return new GroupStatus(
                    mandate.vouchesFor(self) ? "follower" : "learner",
                    mandate.master(),
                    mandate.epoch(),
                    copy().lastIndex(),
                    copy().syncedIndex(),
                    0,
                    0,
                    copies);
        }
        return new GroupStatus(
                "candidate",
                null,
                mandate == null ? epoch : mandate.epoch(),
                copy().lastIndex(),
                copy().syncedIndex(),
                0,
                0,
                copies);
    }

    @Override
    public void close() {
        close(true);
    }

    /** Mirrors that are in sync take over at once. Only the others need the record of a clean stop. */
    private void close(boolean cleanly) {
        Role last = role;
        Mandate mandate = last == null ? null : last.mandate();
        if (mandate != null) {
            boolean resigns = cleanly && last instanceof Master;
            sayAbsent(mandate, null, resigns);
            if (resigns && mandate.inSync().isEmpty() && !mandate.behind().isEmpty()) {
                provider.resign(group.id(), mandate);
            }
        }
        release();
    }

    @Override
    public void disband() {
        if (hasCopy()) {
            elections.forget(group.id());
        }
        release();
    }

    private void release() {
        if (closed) {
            return;
        }
        closed = true;
        if (role != null) {
            role.end();
            role = null;
        }
        office.close(group.id());
        log.close();
        provider.closed(this);
        handedOverTo(self);
    }

    private final class LocalLog implements LogListener {
        @Override
        public void leading(long localEpoch, Manifest stored) {
            loaded(stored);
        }

        @Override
        public void committed(long index) {
            copy().synced(index);
            withRole(Role::synced);
        }

        @Override
        public void deposed(long localEpoch) {
            throw new StorageException("this node no longer leads a log of its own");
        }

        @Override
        public void failed(StorageException cause) {
            throw cause;
        }
    }
}
