package io.warren.resolver;

import io.warren.resolver.logic.Downed;
import io.warren.resolver.logic.Report;
import io.warren.resolver.logic.Situation;
import io.warren.spi.cluster.Member;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.Peer;
import io.warren.spi.partition.Group;
import io.warren.spi.partition.Node;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The members as this node knows them at one moment.
 *
 * @param reached those that it has a link to, and itself
 * @param words of those that are reached and have spoken, this node among them
 * @param changesAt when it would be different with no other news
 */
record Roll(
        String self,
        Membership membership,
        Group members,
        Set<String> reached,
        Map<String, Word> words,
        long changesAt) {
    /** How long a member that said that it was leaving is not missed. Its removal is known well within that. */
    private static final long EXIT_MILLIS = 10_000;

    static Roll take(Peer self, Word own, Membership membership, Peers peers, Facts facts) {
        List<Node> nodes = new ArrayList<>();
        Set<String> reached = new HashSet<>();
        Map<String, Word> words = new HashMap<>();
        long changesAt = Long.MAX_VALUE;
        for (Member member : membership.members()) {
            boolean isSelf = member.name().equals(self.name());
            Optional<Peers.Contact> contact = peers.find(member.id());
            Optional<Word> word = isSelf ? Optional.of(own) : contact.flatMap(Peers.Contact::word);
            Optional<Profile> committed = facts.profile(member);
            Node.Status status = committed.isPresent() ? Node.Status.UP : Node.Status.JOINING;
            if (isSelf || contact.filter(Peers.Contact::isOpen).isPresent()) {
                reached.add(member.name());
                word.ifPresent(said -> words.put(member.name(), said));
                if (committed.isPresent() && word.filter(Word::leaving).isPresent()) {
                    status = Node.Status.LEAVING;
                }
            } else if (word.filter(Word::leaving).isPresent()) {
                long missedFrom = contact.orElseThrow().lostAt().orElseThrow() + EXIT_MILLIS;
                if (Loop.now() < missedFrom) {
                    status = Node.Status.EXITING;
                    changesAt = Math.min(changesAt, missedFrom);
                }
            }
            Optional<Profile> profile = committed.or(() -> word.map(Word::profile));
            nodes.add(new Node(
                    member.name(),
                    member.joinNumber(),
                    profile.map(Profile::roles).orElse(Set.of()),
                    profile.map(Profile::dataCentre).orElse(own.profile().dataCentre()),
                    status,
                    word.map(Word::connections).orElse(0)));
        }
        return new Roll(self.name(), membership, new Group(nodes), reached, words, changesAt);
    }

    Word own() {
        return Objects.requireNonNull(words.get(self));
    }

    Group away() {
        return members.only(node -> !reached.contains(node.name()));
    }

    boolean hasHeardAll() {
        return words.size() == members.size();
    }

    /** Whether this node is the oldest of these that it reaches, and so the one to act for them. */
    boolean leads(Predicate<Node> among) {
        return members.only(among.and(node -> reached.contains(node.name())))
                .oldest()
                .filter(node -> node.name().equals(self))
                .isPresent();
    }

    List<Stock> stocks() {
        return words.values().stream().map(Word::stock).toList();
    }

    Situation situation(Downed downed) {
        Map<String, Report> reports = new HashMap<>();
        words.forEach((name, word) -> word.report().ifPresent(report -> reports.put(name, report)));
        reports.remove(self);
        return new Situation(members, downed, reached, reports);
    }

    Set<UUID> idsOf(Collection<String> names) {
        return names.stream()
                .flatMap(name -> membership.find(name).stream())
                .map(Member::id)
                .collect(Collectors.toSet());
    }

    /** A member's name, given whole or without its host. Anything else comes back as it is. */
    String fullName(String given) {
        List<String> matches = members.names().stream()
                .filter(name -> name.startsWith(given + "@"))
                .toList();
        return matches.size() == 1 ? matches.get(0) : given;
    }
}
