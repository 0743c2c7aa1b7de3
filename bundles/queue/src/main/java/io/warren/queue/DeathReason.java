package io.warren.queue;

import java.util.Arrays;
import java.util.Locale;

/** Why a message is dead-lettered. */
enum DeathReason {
    REJECTED(0),
    EXPIRED(1),
    MAXLEN(2),
    DELIVERY_LIMIT(3);

    private final int code;
    private final String word = name().toLowerCase(Locale.ROOT);

    DeathReason(int code) {
        this.code = code;
    }

    static DeathReason ofCode(int code) {
        return Arrays.stream(values())
                .filter(reason -> reason.code == code)
                .findAny()
                .orElseThrow();
    }

    /** The number for it in the log. */
    int code() {
        return code;
    }

    /** The word for it in a message's headers. */
    String word() {
        return word;
    }
}
