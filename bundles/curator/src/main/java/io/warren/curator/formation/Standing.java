package io.warren.curator.formation;

import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Wire;
import io.warren.spi.cluster.Member;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a node tells a visitor of itself.
 *
 * @param member the node as it would join
 * @param embedded whether it is set to use the embedded ensemble
 * @param listed the names in its list of nodes
 * @param roster null while it is in no cluster
 */
public record Standing(
        Member member,
        boolean holdsData,
        boolean embedded,
        Set<String> listed,
        @Nullable Roster roster) {
    public String name() {
        return member.name();
    }

    void write(DataOutput out) throws IOException {
        Wire.writeMember(out, member);
        out.writeBoolean(holdsData);
        out.writeBoolean(embedded);
        Wire.writeNames(out, listed);
        out.writeBoolean(roster != null);
        if (roster != null) {
            roster.write(out);
        }
    }

    static Standing read(DataInput in) throws IOException {
        return new Standing(
                Wire.readMember(in),
                in.readBoolean(),
                in.readBoolean(),
                Wire.readNames(in),
                in.readBoolean() ? Roster.read(in) : null);
    }
}
