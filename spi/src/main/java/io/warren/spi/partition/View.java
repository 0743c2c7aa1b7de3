package io.warren.spi.partition;

import io.warren.spi.partition.Node.Status;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A split, as one side sees it. It holds only that side's data centre.
 *
 * @param here the side that is being judged
 * @param away all the others, who may be split among themselves, or dead
 */
public record View(Group here, Group away) {
    public Group all() {
        return new Group(
                Stream.concat(here.nodes().stream(), away.nodes().stream()).toList());
    }

    /** Only the members with the role, or all if none is given. */
    public View withRole(Optional<String> role) {
        return new View(here.withRole(role), away.withRole(role));
    }

    /** Only the members that count: those that are up or leaving. */
    public View counted() {
        return new View(here.only(View::counts), away.only(View::counts));
    }

    /** The count as another side may have it: this side's leaving members have gone, and the joiners over there are up. */
    public View atWorst() {
        return new View(
                here.only(node -> node.status() == Status.UP), away.only(node -> node.status() != Status.EXITING));
    }

    /** Whether more than half are here. */
    public boolean hasMajority() {
        return here.size() > away.size();
    }

    /** Whether more than half are here, or exactly half with the lowest name. */
    public boolean hasMajorityOrTieBreak() {
        return hasMajority()
                || (here.size() == away.size()
                        && all().lowestName().filter(here::has).isPresent());
    }

    /** The verdict of {@code pause_minority}, which is also given in place of a strategy that fails. */
    public Verdict pauseUnlessMajority() {
        return hasMajority()
                ? Verdict.serve("this side has " + tally())
                : Verdict.pause("this side has only " + tally());
    }

    /** For reasons: "2 of 3 members". */
    public String tally() {
        return here.size() + " of " + (here.size() + away.size()) + " members";
    }

    private static boolean counts(Node node) {
        return node.status() == Status.UP || node.status() == Status.LEAVING;
    }
}
