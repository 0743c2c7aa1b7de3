package io.warren.curator.formation;

import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.curator.roster.Roster;
import io.warren.curator.roster.Wire;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Registration;
import io.warren.spi.cluster.UnreachableException;
import io.warren.spi.config.ClusterSettings.Seed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Both ends of the two questions that a node may put to any holder of the secret: "who are you?" and "may I join?". */
public final class Visits {
    private static final String STANDING = "cluster.standing";
    private static final String ADMISSION = "cluster.admission";

    private enum Outcome {
        ADMITTED,
        LATER,
        NEVER
    }

    /** Judges an application. It refuses with a {@link BrokerException}, and defers with an {@link UnreachableException}. */
    public interface Sponsor {
        /** The roster with the applicant in it. A trial only judges, and changes nothing. */
        Roster admit(Standing applicant, boolean trial);
    }

    private final Links links;

    public Visits(Links links) {
        this.links = links;
    }

    public Registration answer(Supplier<Standing> standing, Sponsor sponsor, Executor mayBlock) {
        Registration standings = links.serveVisitors(
                STANDING, (caller, request) -> CompletableFuture.completedFuture(Wire.encode(standing.get()::write)));
        Registration admissions = links.serveVisitors(
                ADMISSION, (caller, request) -> CompletableFuture.supplyAsync(() -> judge(sponsor, request), mayBlock));
        return () -> {
            standings.close();
            admissions.close();
        };
    }

    /** Visits all at once. */
    public Survey survey(List<Seed> nodes) {
        List<CompletableFuture<byte[]>> visits = nodes.stream()
                .map(node -> links.visit(node.address(), STANDING, Wire.encode(out -> {})))
                .toList();
        List<Standing> answers = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            String name = nodes.get(i).name();
            try {
                Standing answer = Wire.decode(await(visits.get(i)), Standing::read);
                if (answer.name().equals(name)) {
                    answers.add(answer);
                } else {
                    problems.add("the node at the address of " + name + " is " + LogText.printable(answer.name()));
                }
            } catch (BrokerException e) {
                problems.add(name + " refuses this node: " + e.detail());
            } catch (UnreachableException e) {
                problems.add(name + " cannot be reached");
            }
        }
        return new Survey(answers, problems);
    }

    public Survey surveyPeers(List<Peer> peers) {
        return survey(peers.stream()
                .map(peer -> new Seed(peer.name(), peer.address()))
                .toList());
    }

    /** The answer is to enter, to wait, or a refusal. */
    public Verdict apply(Peer sponsor, Standing self, boolean trial) {
        byte[] request = Wire.encode(out -> {
            self.write(out);
            out.writeBoolean(trial);
        });
        String later = sponsor.name() + " cannot admit this node yet: ";
        try {
            return Wire.decode(await(links.visit(sponsor.address(), ADMISSION, request)), in -> switch (Outcome.valueOf(
                    in.readUTF())) {
                case ADMITTED -> new Verdict.Enter(Roster.read(in));
                case LATER -> new Verdict.Wait(later + in.readUTF());
                case NEVER -> new Verdict.Refuse(in.readUTF());
            });
        } catch (BrokerException | UnreachableException e) {
            return new Verdict.Wait(later + e.getMessage());
        }
    }

    private static byte[] judge(Sponsor sponsor, byte[] request) {
        try {
            Roster roster = Wire.decode(request, in -> sponsor.admit(Standing.read(in), in.readBoolean()));
            return reply(Outcome.ADMITTED, roster::write);
        } catch (UnreachableException e) {
            return reply(Outcome.LATER, out -> out.writeUTF(String.valueOf(e.getMessage())));
        } catch (BrokerException e) {
            return reply(Outcome.NEVER, out -> out.writeUTF(e.detail()));
        }
    }

    private static byte[] reply(Outcome outcome, Wire.Encoder detail) {
        return Wire.encode(out -> {
            out.writeUTF(outcome.name());
            detail.write(out);
        });
    }

    private static byte[] await(CompletableFuture<byte[]> visit) {
        try {
            return visit.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreachableException("the node is stopping", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof BrokerException refusal) {
                throw refusal;
            }
            throw new UnreachableException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        }
    }
}
