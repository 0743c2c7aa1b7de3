package io.warren.quorum;

import io.microraft.model.RaftModelFactory;
import io.microraft.model.impl.DefaultRaftModelFactory;
import io.microraft.model.log.LogEntry;
import io.microraft.model.message.AppendEntriesFailureResponse;
import io.microraft.model.message.AppendEntriesRequest;
import io.microraft.model.message.AppendEntriesSuccessResponse;
import io.microraft.model.message.PreVoteRequest;
import io.microraft.model.message.PreVoteResponse;
import io.microraft.model.message.RaftMessage;
import io.microraft.model.message.VoteRequest;
import io.microraft.model.message.VoteResponse;
import io.warren.spi.post.Letter;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Item;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** Turns MicroRaft's messages into frames and back. */
final class Messages {
    static final RaftModelFactory MODELS = new DefaultRaftModelFactory();

    private static final int LEFT_OUT = -1;

    private final UUID log;
    private final Endpoint self;

    Messages(UUID log, Endpoint self) {
        this.log = log;
        this.self = self;
    }

    static LogEntry entry(long index, int term, Object operation) {
        return MODELS.createLogEntryBuilder()
                .setIndex(index)
                .setTerm(term)
                .setOperation(operation)
                .build();
    }

    Letter frame(Frame.Kind kind, Endpoint to, int term) {
        return Frame.begin(log, kind, self.incarnation(), to, term);
    }

    /** An append of as many of the request's entries as fit, and of at least one. The receiver fetches bodies that are left out. */
    Letter append(Endpoint to, AppendEntriesRequest request, int maxBytes, boolean withBodies) {
        List<LogEntry> entries = request.getLogEntries();
        int count = 0;
        for (long bytes = 0; count < entries.size(); count++) {
            Change change = Change.in(entries.get(count));
            bytes += change.bodyBytes + change.encoded.length;
            if (count > 0 && bytes > maxBytes) {
                break;
            }
        }
        Letter frame = frame(Frame.Kind.APPEND, to, request.getTerm());
        frame.fields()
                .putLong(request.getFlowControlSequenceNumber())
                .putLong(request.getPreviousLogIndex())
                .putInt(request.getPreviousLogTerm())
                .putLong(request.getCommitIndex())
                .putInt(count);
        for (LogEntry entry : entries.subList(0, count)) {
            Operations.write(frame.fields().putInt(entry.getTerm()), entry.getOperation());
        }
        for (LogEntry entry : entries.subList(0, count)) {
            Change change = Change.in(entry);
            List<Item> bodies = withBodies ? change.bodies : null;
            frame.fields().putInt(bodies == null ? LEFT_OUT : bodies.size());
            if (bodies != null) {
                frame.attach(bodies, change.bodyBytes);
            }
        }
        return frame;
    }

    AppendEntriesRequest readAppend(Frame frame) {
        Decoder in = frame.fields();
        long sequence = in.getLong();
        long previousIndex = in.getLong();
        int previousTerm = in.getInt();
        long commitIndex = in.getLong();
        List<LogEntry> entries = new ArrayList<>();
        for (int left = in.getInt(); left > 0; left--) {
            entries.add(entry(previousIndex + 1 + entries.size(), in.getInt(), Operations.read(in)));
        }
        List<Integer> counts = in.getList(entries.size(), Decoder::getInt);
        for (int index = 0; index < entries.size(); index++) {
            if (counts.get(index) != LEFT_OUT) {
                ((Change) entries.get(index).getOperation()).bodies = in.getList(counts.get(index), Decoder::getBody);
            }
        }
        return request(frame, sequence, previousIndex, previousTerm, commitIndex, entries);
    }

    /** The empty append that says what a snapshot does: the log is committed up to here. */
    AppendEntriesRequest asAppend(Frame frame, long sequence, Snapshot snapshot) {
        return request(frame, sequence, snapshot.index(), snapshot.term(), snapshot.index(), List.of());
    }

    private AppendEntriesRequest request(
            Frame frame,
            long sequence,
            long previousIndex,
            int previousTerm,
            long commitIndex,
            List<LogEntry> entries) {
        return MODELS.createAppendEntriesRequestBuilder()
                .setGroupId(log)
                .setSender(frame.sender())
                .setTerm(frame.term())
                .setFlowControlSequenceNumber(sequence)
                .setPreviousLogIndex(previousIndex)
                .setPreviousLogTerm(previousTerm)
                .setCommitIndex(commitIndex)
                .setLogEntries(entries)
                .build();
    }

    /**
     * Any message but a leader's request.
     *
     * @param lastIndex of this log, which tells a leader how far to go back after a refusal
     */
    Letter encode(Endpoint to, RaftMessage message, long lastIndex) {
        int term = message.getTerm();
        Letter frame;
        if (message instanceof AppendEntriesSuccessResponse answer) {
            frame = frame(Frame.Kind.ACCEPTED, to, term);
            frame.fields().putLong(answer.getFlowControlSequenceNumber()).putLong(answer.getLastLogIndex());
        } else if (message instanceof AppendEntriesFailureResponse answer) {
            frame = frame(Frame.Kind.REFUSED, to, term);
            frame.fields()
                    .putLong(answer.getFlowControlSequenceNumber())
                    .putLong(answer.getExpectedNextIndex())
                    .putLong(lastIndex);
        } else if (message instanceof PreVoteRequest request) {
            frame = frame(Frame.Kind.PRE_VOTE_REQUEST, to, term);
            frame.fields().putLong(request.getLastLogIndex()).putInt(request.getLastLogTerm());
        } else if (message instanceof VoteRequest request) {
            frame = frame(Frame.Kind.VOTE_REQUEST, to, term);
            frame.fields()
                    .putLong(request.getLastLogIndex())
                    .putInt(request.getLastLogTerm())
                    .putFlag(request.isSticky());
        } else if (message instanceof PreVoteResponse answer) {
            frame = frame(Frame.Kind.PRE_VOTE, to, term);
            frame.fields().putFlag(answer.isGranted());
        } else {
            frame = frame(Frame.Kind.VOTE, to, term);
            frame.fields().putFlag(((VoteResponse) message).isGranted());
        }
        return frame;
    }

    AppendEntriesSuccessResponse readAccepted(Frame frame) {
        return MODELS.createAppendEntriesSuccessResponseBuilder()
                .setGroupId(log)
                .setSender(frame.sender())
                .setTerm(frame.term())
                .setFlowControlSequenceNumber(frame.fields().getLong())
                .setLastLogIndex(frame.fields().getLong())
                .build();
    }

    RaftMessage refusal(Frame frame, long sequence, long refusedIndex) {
        return MODELS.createAppendEntriesFailureResponseBuilder()
                .setGroupId(log)
                .setSender(frame.sender())
                .setTerm(frame.term())
                .setFlowControlSequenceNumber(sequence)
                .setExpectedNextIndex(refusedIndex)
                .build();
    }

    RaftMessage readElection(Frame frame) {
        Decoder in = frame.fields();
        return switch (frame.kind()) {
            case PRE_VOTE_REQUEST ->
                MODELS.createPreVoteRequestBuilder()
                        .setGroupId(log)
                        .setSender(frame.sender())
                        .setTerm(frame.term())
                        .setLastLogIndex(in.getLong())
                        .setLastLogTerm(in.getInt())
                        .build();
            case VOTE_REQUEST ->
                MODELS.createVoteRequestBuilder()
                        .setGroupId(log)
                        .setSender(frame.sender())
                        .setTerm(frame.term())
                        .setLastLogIndex(in.getLong())
                        .setLastLogTerm(in.getInt())
                        .setSticky(in.getFlag())
                        .build();
            case TAKE_OVER ->
                MODELS.createTriggerLeaderElectionRequestBuilder()
                        .setGroupId(log)
                        .setSender(frame.sender())
                        .setTerm(frame.term())
                        .setLastLogIndex(in.getLong())
                        .setLastLogTerm(in.getInt())
                        .build();
            case PRE_VOTE ->
                MODELS.createPreVoteResponseBuilder()
                        .setGroupId(log)
                        .setSender(frame.sender())
                        .setTerm(frame.term())
                        .setGranted(in.getFlag())
                        .build();
            case VOTE ->
                MODELS.createVoteResponseBuilder()
                        .setGroupId(log)
                        .setSender(frame.sender())
                        .setTerm(frame.term())
                        .setGranted(in.getFlag())
                        .build();
            default -> throw new IllegalArgumentException(frame.kind() + " is no part of an election");
        };
    }
}
