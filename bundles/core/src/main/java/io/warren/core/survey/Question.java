package io.warren.core.survey;

import io.warren.api.BrokerException;
import io.warren.api.LogText;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.Registration;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Something that each node can answer for itself. Thread-safe. */
public final class Question<Q extends Record, A extends Record> {
    private static final Logger LOG = LoggerFactory.getLogger(Question.class);

    private final String topic;
    private final RecordCodec<Q> requests;
    private final RecordCodec<A> answers;
    private final Duration patience;
    private final Function<Q, CompletableFuture<A>> answerer;

    /**
     * Describes a question.
     *
     * @param patience how long another node may take
     * @param answerer starts on this node's answer, and does not wait for it
     */
    public Question(
            String topic,
            Class<Q> request,
            Class<A> answer,
            Duration patience,
            Function<Q, CompletableFuture<A>> answerer) {
        this.topic = topic;
        this.requests = new RecordCodec<>(request);
        this.answers = new RecordCodec<>(answer);
        this.patience = patience;
        this.answerer = answerer;
    }

    /** Answers other nodes. The work is done on {@code thread}, to spare those of the links and the queues. */
    public Registration serve(Links links, Executor thread) {
        return links.serve(
                topic,
                (caller, request) -> CompletableFuture.supplyAsync(() -> requests.decode(request), thread)
                        .thenComposeAsync(answerer, thread)
                        .thenApplyAsync(answers::encode, thread));
    }

    public CompletableFuture<A> askHere(Q request) {
        return answerer.apply(request);
    }

    /**
     * Asks the far ends of these links, all at once. The result waits for their answers, and leaves out a node that fails, is lost or
     * is too slow.
     */
    public Supplier<Map<Peer, A>> send(List<Link> links, Q request) {
        Map<Peer, CompletableFuture<byte[]>> calls = new LinkedHashMap<>();
        for (Link link : links) {
            calls.put(
                    link.peer(),
                    link.call(topic, Lane.BULK, requests.encode(request))
                            .orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS));
        }
        return () -> collect(calls);
    }

    private Map<Peer, A> collect(Map<Peer, CompletableFuture<byte[]>> calls) {
        Map<Peer, A> received = new LinkedHashMap<>();
        calls.forEach((peer, call) -> {
            try {
                received.put(peer, answers.decode(call.join()));
            } catch (CompletionException | IllegalArgumentException e) {
                LOG.info(
                        "Node {} gave no answer to {}: {}",
                        LogText.printable(peer.name()),
                        topic,
                        LogText.printable(BrokerException.unwrap(e).toString()));
            }
        });
        return received;
    }
}
