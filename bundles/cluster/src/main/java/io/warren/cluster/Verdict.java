package io.warren.cluster;

import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * The answer to a node that dials.
 *
 * @param boot of the process that accepts
 * @param reason why not, for an operator
 */
record Verdict(Kind kind, UUID boot, String reason) {
    static final Verdict WRONG_SECRET = refused("the two nodes have different cluster secrets");

    enum Kind {
        ACCEPTED,
        /** Refused, as is usual for a moment while news of a change spreads. */
        NOT_NOW,
        REFUSED
    }

    static Verdict accepted(UUID boot) {
        return new Verdict(Kind.ACCEPTED, boot, "");
    }

    static Verdict notNow(String reason) {
        return new Verdict(Kind.NOT_NOW, Introduction.NONE, reason);
    }

    static Verdict refused(String reason) {
        return new Verdict(Kind.REFUSED, Introduction.NONE, reason);
    }

    static Verdict read(ByteBuffer from) {
        return new Verdict(Kind.valueOf(Fields.text(from)), Fields.id(from), Fields.text(from));
    }

    boolean isAccepted() {
        return kind == Kind.ACCEPTED;
    }

    Fields fields() {
        return new Fields().putText(kind.name()).putId(boot).putText(reason);
    }
}
