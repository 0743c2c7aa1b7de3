package io.warren.queue;

import java.util.Locale;

/** Why a message is dead-lettered. */
enum DeathReason {
    REJECTED,
    EXPIRED,
    MAXLEN,
    DELIVERY_LIMIT;

    /** The word for it in a message's headers. */
    String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
