package io.warren.mirroring;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.api.message.FieldTable;
import io.warren.spi.cluster.Member;
import io.warren.spi.election.Elections;
import io.warren.spi.election.Mandate;
import io.warren.spi.post.Letter;
import io.warren.spi.post.Post;
import io.warren.spi.post.Protocol;
import io.warren.spi.replication.Mirror;
import io.warren.spi.replication.MirrorGroup;
import io.warren.spi.replication.MirrorListener;
import io.warren.spi.replication.MirrorProvider;
import io.warren.spi.replication.Worker;
import io.warren.spi.storage.Decoder;
import io.warren.spi.storage.KeyRanges;
import io.warren.spi.storage.LogProvider;
import io.warren.spi.storage.Manifest;
import io.warren.spi.storage.Note;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs this node's part of every mirrored log. */
final class Mirroring implements MirrorProvider, Protocol {
    static final String NAME = "mirror";
    private static final byte FORMAT = 1;

    final LogProvider local;
    final Elections elections;
    final Neighbourhood nodes;
    final Limits limits;

    private final Post post;
    private final Set<MirrorReplica> replicas = Collections.synchronizedSet(new LinkedHashSet<>());
    private final Set<CompletableFuture<?>> resignations = ConcurrentHashMap.newKeySet();

    Mirroring(LogProvider local, Elections elections, Neighbourhood nodes, Limits limits) {
        this.local = local;
        this.elections = elections;
        this.nodes = nodes;
        this.limits = limits;
        this.post = new Post(this, limits.steps());
    }

    Post post() {
        return post;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public boolean wants(FieldTable arguments) {
        return MirrorKeys.MODE.in(arguments).isPresent();
    }

    @Override
    public List<UUID> founders(FieldTable arguments, List<Member> available) {
        return MirrorPolicy.of(arguments).founders(available);
    }

    @Override
    public Mirror open(MirrorGroup group, FieldTable arguments, Worker worker, MirrorListener listener) {
        MirrorReplica replica =
                new MirrorReplica(this, group, MirrorPolicy.of(arguments), post.officeOf(worker), listener);
        replicas.add(replica);
        return replica;
    }

    @Override
    public @Nullable Unmerged unmergedIn(Manifest stored) {
        Note host = OwnNote.VIRTUAL_HOST.among(stored.notes()).orElse(null);
        Lineage lineage =
                OwnNote.LINEAGE.among(stored.notes()).map(Lineage::read).orElse(null);
        if (host == null || lineage == null) {
            return null;
        }
        KeyRanges keys = lineage.identify(stored.live()).keysFrom(Lineage.FIRST_FORK);
        return keys.isEmpty() ? null : new Unmerged(new String(new Decoder(host.value()).getArray(), UTF_8), keys);
    }

    void closed(MirrorReplica replica) {
        replicas.remove(replica);
    }

    /** On any thread: the members have changed, or what the partition strategy lets this node do. */
    void surroundingsChanged() {
        List.copyOf(replicas).forEach(replica -> replica.office.worker().execute(replica::reconsider));
    }

    void resign(UUID group, Mandate mandate) {
        CompletableFuture<?> write =
                elections.propose(group, mandate.resignation()).toCompletableFuture();
        resignations.add(write);
        var unused = write.whenComplete((stored, failure) -> resignations.remove(write));
    }

    /** Completes once the clean stops of this node's masters are on record, or cannot be. */
    CompletableFuture<Void> resigned() {
        return CompletableFuture.allOf(resignations.toArray(CompletableFuture[]::new))
                .exceptionally(failure -> null);
    }

    @Override
    public String topic() {
        return NAME;
    }

    @Override
    public byte format() {
        return FORMAT;
    }

    @Override
    public @Nullable Letter answerAbsent(UUID group, UUID sender, Decoder bytes) {
        Kind.Received letter = Kind.Received.read(sender, bytes);
        if (letter.kind() != Kind.HELLO && letter.kind() != Kind.INVITE) {
            return null;
        }
        Letter answer = Kind.ABSENT.letter(group, letter.epoch(), letter.session());
        answer.fields().putFlag(false);
        return answer;
    }
}
