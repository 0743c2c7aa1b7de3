package io.warren.cluster;

import io.warren.spi.cluster.Peer;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Decides which holders of the secret get in, and tells the others why not. */
final class Gate implements IncomingHandshake.Host {
    private final Mesh mesh;
    private final Responders forVisitors;

    Gate(Mesh mesh, Responders forVisitors) {
        this.mesh = mesh;
        this.forVisitors = forVisitors;
    }

    @Override
    public Verdict judge(Introduction introduction) {
        return asDouble(introduction)
                .or(() -> introduction.purpose() == Introduction.Purpose.VISIT
                        ? Optional.empty()
                        : asOutsider(introduction))
                .orElseGet(() -> Verdict.accepted(mesh.boot()));
    }

    @Override
    public void admit(Introduction introduction, Connection connection) {
        Optional<Neighbour> member = mesh.neighbour(introduction.caller().id());
        switch (introduction.purpose()) {
            case VISIT -> Visit.host(connection, introduction.caller(), forVisitors);
            case LINK -> member.orElseThrow().admit(introduction, connection);
            case KNOCK -> {
                connection.close("the knock was heard");
                member.orElseThrow().heardKnock();
            }
        }
    }

    /** Objects to a second process with the id or name of one that is known to run. */
    private Optional<Verdict> asDouble(Introduction introduction) {
        return Stream.concat(
                        Stream.of(clash(introduction, mesh.self(), mesh.boot())),
                        mesh.links().stream().map(link -> clash(introduction, link.peer(), link.boot())))
                .flatMap(Optional::stream)
                .findFirst();
    }

    private static Optional<Verdict> clash(Introduction introduction, Peer running, UUID boot) {
        Peer caller = introduction.caller();
        if (introduction.boot().equals(boot)) {
            return Optional.empty();
        }
        if (caller.id().equals(running.id())) {
            return refuse(
                    "another process with the id of " + running.name() + " is running; was its data folder copied?");
        }
        return caller.name().equals(running.name())
                ? refuse("another node named " + running.name() + " is running")
                : Optional.empty();
    }

    private Optional<Verdict> asOutsider(Introduction introduction) {
        String host = mesh.self().name();
        Peer caller = introduction.caller();
        if (!introduction.wanted().equals(mesh.self().id())) {
            return refuse(host + " is not the member that " + caller.name()
                    + " knows at its address; was it reset, or its data folder replaced?");
        }
        if (mesh.cluster().equals(Introduction.NONE)) {
            return Optional.of(Verdict.notNow(host + " is in no cluster yet"));
        }
        if (!mesh.cluster().equals(introduction.cluster())) {
            return refuse(caller.name() + " and " + host + " belong to different clusters");
        }
        Neighbour member = mesh.neighbour(caller.id()).orElse(null);
        if (member == null) {
            return mesh.hasMemberNamed(caller.name())
                    ? refuse(host + " knows a member named " + caller.name() + " that has another data folder")
                    : Optional.of(Verdict.notNow(caller.name() + " is not a member, as far as " + host + " knows"));
        }
        if (!member.peer().name().equals(caller.name())) {
            return refuse(caller.name() + " has the data folder of the member "
                    + member.peer().name());
        }
        if (introduction.purpose() == Introduction.Purpose.LINK && !member.expects(introduction)) {
            return Optional.of(Verdict.notNow("the link that it was dialled for has gone"));
        }
        return Optional.empty();
    }

    private static Optional<Verdict> refuse(String reason) {
        return Optional.of(Verdict.refused(reason));
    }
}
