package io.warren.resolver;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.BrokerException;
import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Membership;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Receiver;
import io.warren.spi.cluster.Responder;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.Encoder;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The resolvers of the other members. One that does not listen counts as out of reach. Thread-safe, but for {@link #tell}. */
final class Peers implements Receiver {
    static final String TOPIC = "partitions";
    static final String PREPARE = "partitions.prepare";

    private static final Logger LOG = LoggerFactory.getLogger(Peers.class);
    private static final long PREPARE_SECONDS = 60;

    /**
     * The latest link to a member.
     *
     * @param word the last that came over it
     * @param lostAt empty while it is open
     */
    record Contact(Link link, Optional<Word> word, OptionalLong lostAt) {
        boolean isOpen() {
            return lostAt.isEmpty();
        }
    }

    private final Runnable changed;
    private final Map<UUID, Contact> contacts = new ConcurrentHashMap<>();
    private Map<Link, Word> told = Map.of();

    Peers(Runnable changed) {
        this.changed = changed;
    }

    Optional<Contact> find(UUID member) {
        return Optional.ofNullable(contacts.get(member));
    }

    /** Sends the word to whoever lacks it. */
    void tell(Word word) {
        Map<Link, Word> now = new HashMap<>();
        for (Link link : open()) {
            if (!word.equals(told.get(link))) {
                link.send(TOPIC, Lane.CONTROL, Payload.of(word.encode()));
            }
            now.put(link, word);
        }
        told = now;
    }

    void forgetAllBut(Membership membership) {
        contacts.entrySet()
                .removeIf(entry -> !entry.getValue().isOpen()
                        && membership.find(entry.getKey()).isEmpty());
    }

    /**
     * Has every member that can be reached fetch a strategy, unless the name is empty, and say how many clients it has. It blocks.
     *
     * @return the reason of each that failed, by name
     */
    SortedMap<String, String> prepare(String strategy) {
        Map<Link, CompletableFuture<byte[]>> calls = new HashMap<>();
        open().forEach(link -> calls.put(
                link,
                link.call(PREPARE, Lane.CONTROL, strategy.getBytes(UTF_8))
                        .orTimeout(PREPARE_SECONDS, TimeUnit.SECONDS)));
        SortedMap<String, String> failures = new TreeMap<>();
        calls.forEach((link, call) -> {
            try {
                int connections = new Decoder(call.join()).getInt();
                contacts.computeIfPresent(
                        link.peer().id(),
                        (id, contact) -> new Contact(
                                contact.link(),
                                contact.word().map(word -> word.withConnections(connections)),
                                contact.lostAt()));
            } catch (CompletionException e) {
                failures.put(
                        link.peer().name(),
                        BrokerException.unwrap(e) instanceof BrokerException refusal
                                ? refusal.detail()
                                : "it did not answer");
            }
        });
        return failures;
    }

    /** The other end of {@link #prepare}. */
    static Responder preparer(Shelf shelf, IntSupplier connections, Executor worker) {
        return (caller, request) -> CompletableFuture.supplyAsync(
                () -> {
                    if (request.length > 0) {
                        shelf.fetch(new String(request, UTF_8));
                    }
                    return new Encoder().putInt(connections.getAsInt()).toArray();
                },
                worker);
    }

    @Override
    public void opened(Link link) {
        contacts.put(link.peer().id(), new Contact(link, Optional.empty(), OptionalLong.empty()));
        changed.run();
    }

    @Override
    public void received(Link link, ByteBuffer payload) {
        byte[] bytes = new byte[payload.remaining()];
        payload.get(bytes);
        try {
            Word word = Word.decode(bytes);
            Optional<Word> last = wordOf(link);
            contacts.put(link.peer().id(), new Contact(link, Optional.of(word), OptionalLong.empty()));
            // A step sends this node's own count, so two busy nodes would otherwise keep waking each other.
            if (!last.map(old -> old.withConnections(word.connections())).equals(Optional.of(word))) {
                changed.run();
            }
        } catch (IllegalArgumentException e) {
            LOG.warn(
                    "What node {} says of partitions cannot be read: {}",
                    link.peer().name(),
                    e.getMessage());
        }
    }

    @Override
    public void closed(Link link) {
        contacts.put(link.peer().id(), new Contact(link, wordOf(link), OptionalLong.of(Loop.now())));
        changed.run();
    }

    private Optional<Word> wordOf(Link link) {
        return find(link.peer().id()).flatMap(Contact::word);
    }

    private List<Link> open() {
        return contacts.values().stream()
                .filter(Contact::isOpen)
                .map(Contact::link)
                .toList();
    }
}
