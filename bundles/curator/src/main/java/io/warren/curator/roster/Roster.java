package io.warren.curator.roster;

import io.warren.api.ReplyCode;
import io.warren.spi.cluster.Member;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * The members of a cluster. ZooKeeper holds it as one value, so that each change is judged against all of it.
 *
 * @param embedded whether the members run the ensemble
 * @param revision zero for a founder's proposal, which ZooKeeper may not hold yet
 * @param nextNumber the next join number or server id
 * @param seats oldest first
 */
public record Roster(UUID cluster, boolean embedded, long revision, long nextNumber, List<Seat> seats) {
    public static final long FOUNDERS_NUMBER = 1;

    /** A new cluster, whose ensemble has all its voters from the start. The founder comes first, and is always a disc node. */
    public static Roster propose(UUID cluster, boolean embedded, List<Member> founders) {
        Roster roster = new Roster(cluster, embedded, 0, FOUNDERS_NUMBER, List.of());
        for (Member member : founders) {
            roster = roster.admit(member);
        }
        roster = roster.change(founders.get(0).id(), seat -> seat.withDisc(true));
        if (embedded) {
            for (Seat voter : Voters.choose(roster, seat -> Voters.Fitness.AVAILABLE)) {
                roster = roster.change(
                        voter.id(), seat -> seat.withServer(true, seat.member().joinNumber()));
            }
        }
        return roster;
    }

    public boolean isProposal() {
        return revision == 0;
    }

    public List<Member> members() {
        return seats.stream().map(Seat::member).toList();
    }

    public Optional<Seat> find(UUID id) {
        return seats.stream().filter(seat -> seat.id().equals(id)).findAny();
    }

    public Optional<Seat> find(String name) {
        return seats.stream().filter(seat -> seat.member().name().equals(name)).findAny();
    }

    /** Adds the youngest member, in place of any other of its name. */
    public Roster admit(Member applicant) {
        if (find(applicant.id()).isPresent()) {
            return this;
        }
        Optional<Seat> replaced = find(applicant.name());
        List<Seat> after = new ArrayList<>(seats);
        replaced.ifPresent(after::remove);
        Member member = new Member(applicant.peer(), nextNumber, applicant.zone(), applicant.disc(), false);
        after.add(
                new Seat(member, member.disc() && replaced.filter(Seat::called).isPresent(), Seat.NO_SERVER, false));
        return with(nextNumber + 1, after);
    }

    public Roster without(UUID id) {
        return with(
                nextNumber, seats.stream().filter(seat -> !seat.id().equals(id)).toList());
    }

    public Roster change(UUID id, UnaryOperator<Seat> change) {
        return with(
                nextNumber,
                seats.stream()
                        .map(seat -> seat.id().equals(id) ? change.apply(seat) : seat)
                        .toList());
    }

    public Roster withNewServer(UUID id) {
        return change(id, seat -> seat.withServer(seat.called(), nextNumber)).skipNumber();
    }

    public Roster nextRevision() {
        return new Roster(cluster, embedded, revision + 1, nextNumber, seats);
    }

    /** Refuses a roster that would leave the definitions on nobody's disk. */
    public Roster requireDiscNode() {
        if (seats.stream().noneMatch(Seat::staysOnDisc)) {
            throw ReplyCode.PRECONDITION_FAILED.because("the cluster would be left without a disc node");
        }
        return this;
    }

    public void write(DataOutput out) throws IOException {
        Wire.writeId(out, cluster);
        out.writeBoolean(embedded);
        out.writeLong(revision);
        out.writeLong(nextNumber);
        out.writeInt(seats.size());
        for (Seat seat : seats) {
            seat.write(out);
        }
    }

    public static Roster read(DataInput in) throws IOException {
        return new Roster(
                Wire.readId(in), in.readBoolean(), in.readLong(), in.readLong(), Wire.readList(in, Seat::read));
    }

    private Roster skipNumber() {
        return with(nextNumber + 1, seats);
    }

    private Roster with(long number, List<Seat> changed) {
        return new Roster(cluster, embedded, revision, number, List.copyOf(changed));
    }
}
