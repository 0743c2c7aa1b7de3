package io.warren.core.admin;

import io.warren.core.survey.Question;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The nodes that a listing covers.
 *
 * @param local whether that is this one alone, or also those that it has a link to
 */
record Survey(Links links, Questions questions, boolean local) {
    /** This node's answer, and after it those of the others that gave one in time. */
    <Q extends Record, A extends Record> Map<Peer, A> ask(Question<Q, A> question, Q request) {
        List<Link> others = local ? List.of() : links.open();
        Supplier<Map<Peer, A>> theirs = question.send(others, request);
        Map<Peer, A> answers = new LinkedHashMap<>();
        answers.put(links.self(), Scope.await(question.askHere(request)));
        answers.putAll(theirs.get());
        return answers;
    }

    /** The ids of the nodes that have a link to this one, and are left out all the same. */
    Set<UUID> notAsked() {
        return local ? links.open().stream().map(link -> link.peer().id()).collect(Collectors.toSet()) : Set.of();
    }
}
