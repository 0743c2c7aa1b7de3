package io.warren.queue;

import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.session.Settlement;
import io.warren.api.status.Depth;
import io.warren.spi.queue.Delivery;
import io.warren.spi.queue.Getter;
import io.warren.spi.queue.Intake;
import io.warren.spi.queue.Queue;
import io.warren.spi.queue.QueueContext;
import io.warren.spi.queue.QueueType;
import io.warren.spi.queue.Recipient;
import io.warren.spi.queue.Subscriber;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogListener;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import io.warren.spi.storage.ReplicatedLog;
import io.warren.spi.storage.StorageException;
import io.warren.spi.storage.StoredItem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The queue that Warren ships: order, priorities, expiry, length limits, delivery limits and dead-lettering, on any log. It makes
 * every decision itself, and the log records only their results: messages added and messages removed.
 */
final class StockQueue implements Queue, LogListener {

    private final QueueContext context;
    private final boolean durable;
    private final ReplicatedLog storage;
    private final LogWriter log;
    private final Lanes lanes;
    private final MessageIds ids;
    private final ReturnCounts returns;
    private final DeadLetters deadLetters;
    private final Subscribers subscribers;
    private final ArrayDeque<Getter> getters = new ArrayDeque<>(1);
    private final List<Runnable> markCommits = new ArrayList<>(1);
    private final Runnable writeNotes = this::writeNotes;
    private final Tally unacknowledged = new Tally();
    private QueueRules rules;
    private boolean replicated;

    /** Whether any message is or has been kept. */
    private boolean writesNotes;

    private long lastUsed;
    private boolean deliveredLately;

    /** Whether every ready message would be with a consumer but for its commit, and so is spared expiry and overflow. */
    private boolean flowing;

    StockQueue(QueueDefinition definition, QueueContext context) {
        this.rules = QueueRules.of(definition.arguments());
        this.context = context;
        this.storage = context.openLog(this);
        this.durable = definition.survivesRestart();
        this.replicated = storage.isReplicated();
        this.writesNotes = durable || replicated;
        this.log = new LogWriter(storage, context);
        this.lanes = new Lanes(log, context.memory());
        this.ids = new MessageIds(log, context);
        this.returns = new ReturnCounts(log, !context.typeName().equals(QueueType.DEFAULT));
        this.deadLetters = new DeadLetters(definition.name(), context, log, lanes);
        deadLetters.sendTo(rules.deadLetterTarget());
        this.subscribers = new Subscribers(rules.singleActiveConsumer());
    }

    @Override
    public void leading(long epoch, Manifest manifest) {
        if (!manifest.notes().contains(Note.GAP)) {
            recover(new Manifest(manifest.live(), NoteKind.ownersAmong(manifest.notes())));
            return;
        }
        new Stocktaking(storage, manifest, notes -> {
                    notes.forEach(log::set);
                    log.set(Note.cleared(Note.GAP.kind(), Note.GAP.id()));
                    log.hurry();
                    recover(new Manifest(
                            manifest.live(),
                            notes.stream().filter(note -> !note.isCleared()).toList()));
                })
                .start();
    }

    private void recover(Manifest manifest) {
        // Before the dead letters take their keys out of those that are live.
        manifest.notes().stream()
                .filter(note -> NoteKind.of(note) == NoteKind.SPARED)
                .forEach(note -> lanes.of((int) note.id()).recoverSpared(NoteKind.numbersIn(note), manifest.live()));
        // A lane works out its ready messages from what is live and not dead, so it comes last.
        List<Note> notes = manifest.notes().stream()
                .sorted(Comparator.comparing(note -> NoteKind.of(note) == NoteKind.LANE))
                .toList();
        for (Note note : notes) {
            long[] numbers = NoteKind.numbersIn(note);
            switch (NoteKind.of(note)) {
                case LANE -> lanes.of((int) note.id()).recover(numbers, manifest.live());
                case DEAD -> deadLetters.recover(note.id(), numbers, manifest.live());
                case SEEN -> ids.recover(note.id(), numbers);
                case RETURNS -> returns.recover(note.id(), numbers[0]);
                case SPARED -> {}
            }
        }
        dropStrays(manifest.live());
        lastUsed = context.now();
        context.ready();
    }

    /** A queue that wrote no notes may have crashed just as it came to be mirrored. Its keys will be given out again. */
    private void dropStrays(KeyRanges live) {
        for (Lane lane : lanes.all()) {
            live.remove(Lane.firstKeyOf(lane.priority()), Lane.firstKeyOf(lane.priority() + 1) - 1);
        }
        if (!live.isEmpty()) {
            Batch removal = new Batch();
            live.forEach(removal::remove);
            storage.append(removal);
        }
    }

    @Override
    public void committed(long index) {
        log.committed(index);
    }

    @Override
    public void deposed(long epoch) {
        throw new StorageException("the broker left a deposed queue running");
    }

    @Override
    public void failed(StorageException cause) {
        throw cause;
    }

    @Override
    public Intake publish(Message message, long origin, long sequence, long answeredBelow) {
        Intake earlier = ids.arrive(origin, sequence, answeredBelow);
        if (earlier != null) {
            return earlier;
        }
        advance();
        boolean refused = rules.overflow() != QueueRules.Overflow.DROP_HEAD
                && rules.isExceededBy(lanes.readyCount() + 1, lanes.readyBytes() + message.body().length);
        if (refused
                && !(rules.overflow() == QueueRules.Overflow.REJECT_PUBLISH_DLX && rules.deadLetterTarget() != null)) {
            return Intake.REFUSED;
        }
        Lane lane = lanes.of(rules.priorityOf(message));
        boolean keep = replicated || (durable && message.properties().isPersistent());
        QueuedMessage admitted = lane.admit(message, origin, sequence, rules.deadline(message, context.now()), keep);
        if (refused) {
            deadLetters.add(lane, admitted, DeathReason.MAXLEN);
            return Intake.DIVERTED;
        }
        ids.accept(origin, sequence);
        // With one copy a new message need not wait for its sync: the mark above it is in the same batch, or an earlier
        // one.
        boolean direct =
                !replicated && lanes.first() == null && context.memory().mayLoad(message.footprint());
        Subscriber idle = direct ? subscribers.claim() : null;
        if (idle == null) {
            flowing |= replicated && lanes.first() == null && subscribers.anyAvailable();
            lane.enqueue(admitted);
        } else {
            deliver(lane, admitted, idle);
        }
        return Intake.QUEUED;
    }

    @Override
    public void subscribe(Subscriber subscriber) {
        subscribers.add(subscriber);
    }

    @Override
    public void unsubscribe(Subscriber subscriber) {
        subscribers.remove(subscriber);
        lastUsed = context.now();
    }

    @Override
    public void resume(Subscriber subscriber) {
        subscribers.makeAvailable(subscriber);
    }

    @Override
    public void get(Getter getter) {
        lastUsed = context.now();
        // Consumers that have room go first, as they would have if each earlier call had ended its batch.
        advance();
        getters.add(getter);
        advance();
    }

    @Override
    public void settle(Delivery delivery, Settlement settlement) {
        Outstanding message = (Outstanding) delivery;
        unacknowledged.subtract(message.bodySize());
        if (settlement == Settlement.RELEASE
                || (settlement == Settlement.REQUEUE && returns.allowReturn(message, rules.deliveryLimit()))) {
            flowing = false;
            message.lane().putBack(message);
            return;
        }
        returns.forget(message.key(), message.kept());
        if (settlement == Settlement.ACKNOWLEDGE) {
            message.lane().finish(message);
        } else {
            deadLetters.add(
                    message, settlement == Settlement.REJECT ? DeathReason.REJECTED : DeathReason.DELIVERY_LIMIT);
        }
    }

    @Override
    public long purge() {
        long purged = readyCount();
        for (Lane lane : lanes.all()) {
            returns.forget(lane.purge());
        }
        deadLetters.purge();
        log.hurry();
        return purged;
    }

    @Override
    public long readyCount() {
        advance();
        // The surplus is as good as gone, even while its messages have yet to be read.
        return isOverflowing() ? Math.min(lanes.readyCount(), rules.maxLength()) : lanes.readyCount();
    }

    @Override
    public Depth depth() {
        long kept = 0;
        long keptBytes = 0;
        for (Lane lane : lanes.all()) {
            kept += lane.kept().count();
            keptBytes += lane.kept().bytes();
        }
        return new Depth(
                lanes.readyCount(),
                lanes.readyBytes(),
                unacknowledged.count(),
                unacknowledged.bytes(),
                kept,
                keptBytes,
                context.memory().held());
    }

    @Override
    public boolean isActive(Subscriber subscriber) {
        return subscribers.isActive(subscriber);
    }

    @Override
    public void configure(FieldTable arguments) {
        QueueRules changed = QueueRules.of(arguments);
        if (changed.idleTimeout() != rules.idleTimeout()) {
            // Idleness counts from the change, or a new policy would delete a queue that nobody had reason to keep
            // alive.
            lastUsed = context.now();
        }
        rules = changed;
        deadLetters.sendTo(changed.deadLetterTarget());
    }

    @Override
    public void merge(List<StoredItem> found, List<StoredItem> settled) {
        flowing = false;
        for (StoredItem item : found) {
            QueuedMessage stray = QueuedMessage.read(item);
            Lane lane = lanes.of(Lane.priorityOf(stray.key()));
            lane.enqueue(
                    lane.admit(stray.message().asRepeat(), stray.origin(), stray.sequence(), stray.deadline(), true));
        }
        for (StoredItem item : settled) {
            if (lanes.of(Lane.priorityOf(item.key())).withdraw(item)) {
                returns.forget(item.key(), true);
            }
        }
        log.hurry();
    }

    @Override
    public void declared() {
        lastUsed = context.now();
    }

    @Override
    public void shedMemory() {
        if (!deliveredLately) {
            Arrays.stream(lanes.all()).forEach(Lane::shedMemory);
        }
        deliveredLately = false;
    }

    @Override
    public void flush() {
        if (replicated != storage.isReplicated()) {
            changeReplication();
        }
        advance();
        deadLetters.advance();
        flushLog();
        if (rules.idleTimeout() != QueueRules.UNLIMITED && subscribers.isEmpty()) {
            if (lastUsed + rules.idleTimeout() <= context.now()) {
                context.deleteIfUnused();
            } else {
                context.wakeAt(lastUsed + rules.idleTimeout());
            }
        }
    }

    @Override
    public void close(Runnable done) {
        // Dead letters that are under way will be sent again, and only the mark as it stands says that they are
        // repeats.
        if (!deadLetters.anyHalfSent()) {
            Arrays.stream(lanes.all()).forEach(Lane::pullMarkBack);
        }
        log.hurry();
        flushLog();
        log.afterCommit(done);
    }

    private void changeReplication() {
        replicated = !replicated;
        writesNotes = true;
        flowing = false;
        if (replicated) {
            Arrays.stream(lanes.all()).forEach(Lane::keepEverything);
            log.hurry();
        }
    }

    private void flushLog() {
        log.flush(writeNotes);
        if (!markCommits.isEmpty()) {
            markCommits.forEach(log::afterCommit);
            markCommits.clear();
        }
        ids.answerAfterCommit();
    }

    private void writeNotes() {
        if (!writesNotes) {
            return;
        }
        ids.writeNotes();
        deadLetters.writeNotes();
        for (Lane lane : lanes.all()) {
            Runnable onCommit = lane.writeNote(replicated);
            if (onCommit != null) {
                markCommits.add(onCommit);
            }
        }
    }

    /** Expires, drops and delivers until nothing more can be done without a consumer, a read or a commit. */
    private void advance() {
        flowing = flowing && flow();
        while (!flowing) {
            expire();
            Lane lane = lanes.first();
            if (lane == null) {
                while (!getters.isEmpty()) {
                    getters.remove().empty();
                }
                return;
            }
            if (!(isOverflowing() ? dropHead(lane, DeathReason.MAXLEN) : deliverHead(lane))) {
                return;
            }
        }
    }

    /** Delivers what is committed, and says whether a consumer is waiting for the rest. */
    private boolean flow() {
        Lane lane = lanes.first();
        while (lane != null && deliverHead(lane)) {
            lane = lanes.first();
        }
        return lane != null && subscribers.anyAvailable();
    }

    private void expire() {
        for (Lane lane : lanes.all()) {
            long deadline = lane.firstDeadline();
            while (deadline <= context.now() && dropHead(lane, DeathReason.EXPIRED)) {
                deadline = lane.firstDeadline();
            }
            if (deadline > context.now() && deadline != QueueRules.UNLIMITED) {
                context.wakeAt(deadline);
            }
        }
    }

    private boolean isOverflowing() {
        return rules.overflow() == QueueRules.Overflow.DROP_HEAD
                && rules.isExceededBy(lanes.readyCount(), lanes.readyBytes());
    }

    /** Says whether it could, which it cannot while the message is being read. */
    private boolean dropHead(Lane lane, DeathReason reason) {
        QueuedMessage head = lane.head();
        if (head == null) {
            return false;
        }
        lane.takeHead(head);
        returns.forget(head.key(), head.kept());
        deadLetters.add(lane, head, reason);
        return true;
    }

    private boolean deliverHead(Lane lane) {
        QueuedMessage head = subscribers.anyAvailable() || !getters.isEmpty() ? lane.head() : null;
        if (head == null || !lane.mayDeliver(head)) {
            return false;
        }
        Getter getter = getters.poll();
        Recipient recipient = getter == null ? subscribers.claim() : getter;
        if (recipient == null) {
            return false;
        }
        lane.takeHead(head);
        if (getter != null) {
            getter.remaining(lanes.readyCount());
        }
        deliver(lane, head, recipient);
        return true;
    }

    private void deliver(Lane lane, QueuedMessage queued, Recipient recipient) {
        deliveredLately = true;
        boolean redelivered = lane.recordDelivery(queued);
        Message message = returns.stamp(queued);
        if (recipient.autoAck()) {
            recipient.deliver(message, redelivered, null);
            returns.forget(queued.key(), queued.kept());
            lane.finish(queued);
        } else {
            unacknowledged.add(queued.bodySize());
            recipient.deliver(message, redelivered, lane.track(queued));
        }
    }
}
