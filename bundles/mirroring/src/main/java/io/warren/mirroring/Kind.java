package io.warren.mirroring;

import io.warren.spi.cluster.Lane;
import io.warren.spi.post.Letter;
import io.warren.spi.storage.Decoder;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The letters between the copies of a group. Each begins with its kind (1 byte), an epoch (8) and the number of a session (8).
 * All but transfers share one lane, and so keep their order.
 */
enum Kind {
    /** The sender has a copy, and no master. */
    HELLO(0),
    /** The sender takes no part: its copy is not open, or it has ceased to lead. A flag says whether a master stopped cleanly. */
    ABSENT(1),
    /** Begins a session, with the mandate. */
    INVITE(2),
    /** The sender has heard of a later epoch. */
    REFUSED(3),
    /** Answers an invitation with the copy's {@link Holdings}, which then stand still. */
    HOLDINGS(4),
    /** The index, live keys and notes from which batches follow. */
    INSTALL(5),
    /** A batch: its index, removed keys, notes, and the number of its bodies. */
    APPEND(6),
    /** What is synced: an index, how many older items are lacking, and the bytes of the session's bodies. */
    ACK(7),
    /** Whether to fetch what is lacking. */
    COPY(8),
    /** The mandate has changed. */
    MANDATE(9),
    /** The receiver is to drop its copy. */
    DISMISS(10),
    DISMISSED(11),
    /** The sender has ceased to lead so that the receiver may claim this mandate. */
    TAKE_OVER(12),
    /** Asks for bodies: the number of the step, and a first and a last key. */
    FETCH(13),
    /** The number of the step, the key that it got to, and the number of its bodies. */
    BODIES(14),
    /** The sender serves by itself. */
    FORKED(15);

    private static final Map<Integer, Kind> BY_CODE =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(kind -> kind.code, kind -> kind));

    private final int code;

    Kind(int code) {
        this.code = code;
    }

    /** A letter that has arrived, with {@code fields} yet to be read. */
    record Received(UUID sender, Kind kind, long epoch, long session, Decoder fields) {
        static Received read(UUID sender, Decoder in) {
            int code = in.getByte();
            Kind kind = BY_CODE.get(code);
            if (kind == null) {
                throw new IllegalArgumentException("a message about mirroring is of the unknown kind " + code);
            }
            return new Received(sender, kind, in.getLong(), in.getLong(), in);
        }
    }

    Letter letter(UUID group, long epoch, long session) {
        Letter letter = new Letter(group, this == FETCH || this == BODIES ? Lane.BULK : Lane.DATA);
        letter.fields().putByte(code).putLong(epoch).putLong(session);
        return letter;
    }
}
