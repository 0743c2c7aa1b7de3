package io.warren.mirroring;

import io.warren.spi.election.Mandate;
import io.warren.spi.post.Letter;
import io.warren.spi.storage.Batch;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Item;
import io.warren.spi.storage.Slice;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A mirror, for one session with a master: it applies what it is sent, fetches what it lacks, and says what is on its disk. */
final class Follower extends Role {
    /** What to tell the master once the local log has synced up to {@code localIndex}. */
    private record Receipt(long localIndex, long index, long lacking, long bodyBytes) {}

    private final Line line;
    private final Deque<Receipt> receipts = new ArrayDeque<>(1);
    private Mandate mandate;
    private @Nullable Transfer transfer;
    private @Nullable Runnable nextStep;
    private long stepIndex;
    private long index;
    private long bodyBytes;
    private long indexAtLastStep;
    private long doubtUntil;
    private boolean introduced;
    private boolean dismissing;

    Follower(MirrorReplica replica, Line line, Mandate mandate) {
        super(replica);
        this.line = line;
        this.mandate = mandate;
    }

    @Override
    void begin() {
        doubtUntil = now() + SILENCE_MILLIS;
        review();
        introduceOnceSynced();
    }

    /** A copy whose disk hangs stays silent, or the master would come to wait for it again and again. */
    private void introduceOnceSynced() {
        if (!introduced && copy.isSynced()) {
            introduced = true;
            line.send(Kind.HOLDINGS, copy.holdings()::writeTo);
        }
    }

    @Override
    Mandate mandate() {
        return mandate;
    }

    /** The master decides all else. A claim in doubt is looked up once it has had the time to take effect. */
    @Override
    void review() {
        if (!replica.claimInDoubt) {
            return;
        } else if (now() >= doubtUntil) {
            doubtUntil = now() + SILENCE_MILLIS;
            ifStillMaster(() -> {
                replica.claimInDoubt = false;
                clearAlarm();
            });
        }
        reviewAt(doubtUntil);
    }

    /** Runs an action if the master has not been replaced. Without an answer from the elections, nothing happens. */
    private void ifStillMaster(Runnable action) {
        await(
                replica.elections.read(replica.group.id()),
                stored -> {
                    if (stored.epoch() > line.epoch()) {
                        line.send(Kind.REFUSED);
                        replica.become(new Seeker(replica, stored));
                    } else {
                        action.run();
                    }
                },
                () -> {});
    }

    @Override
    void received(Kind.Received letter) {
        Decoder in = letter.fields();
        if (letter.kind() == Kind.ABSENT && letter.sender().equals(line.peer())) {
            replica.become(new Seeker(replica, mandate).leftBy(line.peer(), in.getFlag()));
            return;
        } else if (letter.kind() == Kind.FORKED && letter.sender().equals(line.peer())) {
            replica.become(new Seeker(replica, mandate).besideFork(line.peer()));
            return;
        } else if (!line.carries(letter)) {
            return;
        }
        switch (letter.kind()) {
            case INSTALL -> {
                index = in.getLong();
                acknowledge(copy.install(in));
            }
            case APPEND -> append(in);
            case COPY -> setCopying(in.getFlag());
            case MANDATE -> mandate = Mandate.read(in);
            case TAKE_OVER -> replica.become(new Seeker(replica, Mandate.read(in)).chosen());
            case DISMISS -> leave();
            case FETCH -> Transfer.serve(this, line, in);
            case BODIES -> Optional.ofNullable(transfer).ifPresent(running -> running.received(in));
            default -> throw new IllegalArgumentException("a master has sent " + letter.kind());
        }
    }

    /** If the mandate came to name a master without a copy, nobody could succeed it in sync. */
    private void leave() {
        setCopying(false);
        ifStillMaster(() -> {
            dismissing = true;
            copy.dismiss(line.epoch());
        });
    }

    private void append(Decoder in) {
        Batch batch = new Batch();
        index = in.getLong();
        in.getKeys().forEach(batch::remove);
        in.getList(Decoder::getNote).forEach(batch::set);
        for (int left = in.getInt(); left > 0; left--) {
            Item body = in.getBody();
            bodyBytes += Letter.BODY_OVERHEAD + body.size();
            batch.add(body);
        }
        acknowledge(copy.append(batch));
    }

    private void setCopying(boolean copying) {
        if (transfer != null) {
            transfer.stop();
        }
        nextStep = null;
        transfer = copying ? new Transfer(this, line, copy.lacking(), this::fill, this::isMasterBusy, () -> {}) : null;
        if (transfer != null) {
            transfer.start();
        }
    }

    private void fill(List<Slice> items, Runnable next) {
        stepIndex = copy.fill(items);
        nextStep = next;
        acknowledge(stepIndex);
    }

    private boolean isMasterBusy() {
        boolean busy = index != indexAtLastStep;
        indexAtLastStep = index;
        return busy;
    }

    private void acknowledge(long localIndex) {
        receipts.add(new Receipt(localIndex, index, copy.lacking().size(), bodyBytes));
    }

    @Override
    void synced() {
        introduceOnceSynced();
        Receipt last = null;
        while (!receipts.isEmpty() && receipts.element().localIndex() <= copy.syncedIndex()) {
            last = receipts.remove();
        }
        if (last != null) {
            Receipt receipt = last;
            line.send(
                    Kind.ACK,
                    out -> out.putLong(receipt.index())
                            .putLong(receipt.lacking())
                            .putLong(receipt.bodyBytes()));
        }
        Runnable next = nextStep;
        if (next != null && stepIndex <= copy.syncedIndex()) {
            nextStep = null;
            next.run();
        }
        if (dismissing && copy.isSynced()) {
            line.send(Kind.DISMISSED);
            replica.become(new Seeker(replica, null));
        }
    }

    @Override
    void linked(UUID node) {
        // Only the master's link matters, and that one is open.
    }

    @Override
    void lost(UUID node) {
        if (node.equals(line.peer())) {
            replica.become(new Seeker(replica, mandate));
        }
    }

    @Override
    void end() {
        setCopying(false);
        super.end();
    }
}
