package io.warren.curator.roster;

import static io.warren.curator.roster.Rosters.founded;
import static io.warren.curator.roster.Rosters.id;
import static io.warren.curator.roster.Rosters.ram;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.spi.cluster.Peer;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WireTest {
    private static final Roster ROSTER = founded("a", "b", "c")
            .admit(ram("d"))
            .change(id("a"), seat -> seat.withDrained(true))
            .change(id("b"), seat -> seat.withLeaving(true))
            .change(
                    id("c"),
                    seat -> seat.at(new Peer(id("c"), "c", InetSocketAddress.createUnresolved("far", 65_000)), "Süd"))
            .nextRevision();

    @Test
    void aRosterComesBackAsItWas() {
        assertThat(Wire.decode(Wire.encode(ROSTER::write), Roster::read)).isEqualTo(ROSTER);
    }

    @Test
    void aPresenceComesBackAsItWas() {
        Presence presence = new Presence(-7, true, false, 3, 9, Set.of("one", "zwölf"));

        assertThat(Wire.decode(Wire.encode(presence::write), Presence::read)).isEqualTo(presence);
    }

    @Test
    void aRecordThatIsCutShortAnywhereIsRefused() {
        byte[] whole = Wire.encode(ROSTER::write);

        for (int length = 0; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> Wire.decode(part, Roster::read)).hasMessageContaining("cut short or damaged");
        }
    }

    @Test
    void aLaterFormatIsNamed() {
        byte[] bytes = Wire.encode(ROSTER::write);
        bytes[0] = 2;

        assertThatThrownBy(() -> Wire.decode(bytes, Roster::read)).hasMessageContaining("has format 2");
    }
}
