package io.warren.mirroring;

import io.warren.spi.post.Letter;
import io.warren.spi.post.Office;
import io.warren.spi.storage.Encoder;
import io.warren.spi.storage.Item;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;

/** One session between a master and a mirror, as either end addresses it. */
record Line(Office office, UUID group, UUID peer, long epoch, long session) {
    /** The session of letters that belong to none. */
    static final long NO_SESSION = 0;

    boolean carries(Kind.Received letter) {
        return letter.session() == session
                && letter.epoch() == epoch
                && letter.sender().equals(peer);
    }

    void send(Kind kind) {
        send(kind, fields -> {});
    }

    void send(Kind kind, Consumer<Encoder> fields) {
        Letter letter = kind.letter(group, epoch, session);
        fields.accept(letter.fields());
        office.send(peer, letter);
    }

    /** The bodies follow the fields and their number. */
    void send(Kind kind, Consumer<Encoder> fields, List<Item> bodies, long bodyBytes) {
        Letter letter = kind.letter(group, epoch, session);
        fields.accept(letter.fields());
        letter.fields().putInt(bodies.size());
        letter.attach(bodies, bodyBytes);
        office.send(peer, letter);
    }
}
