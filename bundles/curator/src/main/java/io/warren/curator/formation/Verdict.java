package io.warren.curator.formation;

import io.warren.curator.roster.Roster;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Peer;
import java.util.List;

/** What a node that is in no cluster does next. */
public sealed interface Verdict {
    /** It proposes a new cluster of these members, of which it is the first. */
    record Found(List<Member> founders) implements Verdict {}

    /** It takes the seat that this roster has for it. */
    record Enter(Roster roster) implements Verdict {}

    /** It asks any of these members to admit it. */
    record Apply(List<Peer> sponsors) implements Verdict {}

    record Wait(String reason) implements Verdict {}

    record Refuse(String reason) implements Verdict {}
}
