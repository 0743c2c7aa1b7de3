package io.warren.cluster;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The listener's side of an {@link OutgoingHandshake}. */
final class IncomingHandshake implements Connection.Owner {
    /** Decides on holders of the secret. */
    interface Host {
        Verdict judge(Introduction introduction);

        /** Takes over a connection that it has just accepted. */
        void admit(Introduction introduction, Connection connection);
    }

    private final Connection connection;
    private final Secret secret;
    private final RefusalLog refusals;
    private final Host host;
    private final Runnable ended;
    private String caller;
    private Secret.@Nullable Seals seals;

    IncomingHandshake(Connection connection, Secret secret, RefusalLog refusals, Host host, Runnable ended) {
        this.connection = connection;
        this.secret = secret;
        this.refusals = refusals;
        this.host = host;
        this.ended = ended;
        this.caller = connection.remoteHost();
    }

    @Override
    public void received(Frame.Type type, ByteBuffer body) {
        if (seals == null && type == Frame.Type.GREETING) {
            answer(Fields.rest(body));
        } else if (seals != null && type == Frame.Type.INTRODUCTION) {
            judge(seals, body);
        } else {
            throw type.unexpected();
        }
    }

    @Override
    public void closed(Throwable cause) {
        ended.run();
        if (cause instanceof RuntimeException && seals == null) {
            refusals.refused(caller, Verdict.refused(Connection.describe(cause)));
        }
    }

    private void answer(byte[] received) {
        Greeting theirs = Greeting.read(received);
        Greeting ours = secret.greeting("");
        byte[] sent = ours.encode();
        caller = theirs.name() + " at " + caller;
        connection.sendNow(Frame.of(Frame.Type.GREETING, new Fields().putBytes(sent)));
        ours.objectionTo(theirs)
                .ifPresentOrElse(this::refuse, () -> seals = secret.afterGreetings(connection, false, received, sent));
    }

    private void judge(Secret.Seals agreed, ByteBuffer sealed) {
        Introduction introduction = agreed.open(Frame.Type.INTRODUCTION, sealed)
                .map(Introduction::read)
                .orElse(null);
        if (introduction == null) {
            connection.sendNow(Frame.of(Frame.Type.WRONG_SECRET));
            refuse(Verdict.WRONG_SECRET);
            return;
        }
        Verdict verdict = host.judge(introduction);
        connection.sendNow(agreed.seal(Frame.Type.VERDICT, verdict.fields()));
        if (!verdict.isAccepted()) {
            refuse(verdict);
        } else if (connection.isOpen()) {
            ended.run();
            connection.trust();
            host.admit(introduction, connection);
        }
    }

    private void refuse(Verdict verdict) {
        refusals.refused(caller, verdict);
        connection.close(verdict.reason());
    }
}
