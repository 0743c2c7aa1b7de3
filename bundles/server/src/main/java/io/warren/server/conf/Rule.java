package io.warren.server.conf;

import io.warren.spi.config.Setting;
import java.util.List;

/** What becomes of a key that Warren knows. */
sealed interface Rule {
    /** The value is checked and takes effect. */
    record Apply(Setting<?> setting) implements Rule {}

    /** An older name of a key, which wins if it is given too. */
    record Synonym(Setting<?> of, Setting<String> translation) implements Rule {}

    /** The key is reported, and the node starts without it. */
    record PassOver(String reason) implements Rule {}

    /** The key stops start-up, unless its value asks for what Warren does anyway. */
    record Refuse(String reason, List<String> harmlessValues) implements Rule {}
}
