package io.warren.cluster;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The dialer's side of a handshake: greetings both ways, TLS if wanted, its sealed introduction, and the sealed verdict. */
final class OutgoingHandshake implements Connection.Owner {
    /** Hears exactly one of {@link #accepted}, {@link #refused} and {@link #failed}. */
    interface Outcome {
        /** Somebody is there. */
        default void greeted(Connection connection) {}

        /** The connection needs a new owner. */
        void accepted(Connection connection, UUID boot);

        void refused(Connection connection, Verdict verdict);

        void failed(Connection connection, Throwable cause);
    }

    private final Connection connection;
    private final Secret secret;
    private final Introduction introduction;
    private final Outcome outcome;
    private final Greeting greeting;
    private final byte[] greetingSent;
    private Secret.@Nullable Seals seals;
    private boolean decided;

    OutgoingHandshake(Connection connection, Secret secret, Introduction introduction, Outcome outcome) {
        this.connection = connection;
        this.secret = secret;
        this.introduction = introduction;
        this.outcome = outcome;
        this.greeting = secret.greeting(introduction.caller().name());
        this.greetingSent = greeting.encode();
    }

    void greet() {
        connection.sendNow(Frame.of(Frame.Type.GREETING, new Fields().putBytes(greetingSent)));
    }

    @Override
    public void received(Frame.Type type, ByteBuffer body) {
        if (seals == null && type == Frame.Type.GREETING) {
            introduce(Fields.rest(body));
        } else if (seals != null && type == Frame.Type.VERDICT) {
            decide(seals.open(type, body).map(Verdict::read).orElse(Verdict.WRONG_SECRET));
        } else if (seals != null && type == Frame.Type.WRONG_SECRET) {
            decide(Verdict.WRONG_SECRET);
        } else {
            throw type.unexpected();
        }
    }

    @Override
    public void closed(Throwable cause) {
        if (!decided) {
            outcome.failed(connection, cause);
        }
    }

    private void introduce(byte[] answer) {
        Optional<Verdict> objection = greeting.objectionTo(Greeting.read(answer));
        if (objection.isPresent()) {
            decide(objection.get());
            return;
        }
        outcome.greeted(connection);
        seals = secret.afterGreetings(connection, true, greetingSent, answer);
        connection.sendNow(seals.seal(Frame.Type.INTRODUCTION, introduction.fields()));
    }

    private void decide(Verdict verdict) {
        decided = true;
        if (verdict.isAccepted()) {
            connection.trust();
            outcome.accepted(connection, verdict.boot());
        } else {
            connection.close(verdict.reason());
            outcome.refused(connection, verdict);
        }
    }
}
