package io.warren.core.admin;

import io.warren.api.status.QueueInfo;
import io.warren.core.host.Placement;
import io.warren.core.placement.QueueRef;
import io.warren.spi.cluster.Member;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Mirrored queues of which no copy stays in the cluster when a node leaves it. */
final class Orphans {
    private final Scope scope;
    private final Set<QueueRef> queues = new HashSet<>();

    /** Every other member must say that it has no copy, so none is found while one of them is down. */
    Orphans(Scope scope, String leaving) {
        this.scope = scope;
        Map<UUID, List<QueueRef>> lacked = new HashMap<>();
        scope.survey()
                .ask(scope.questions().unheld, new Questions.Nothing())
                .forEach((peer, answer) -> lacked.put(peer.id(), answer.queues()));
        queues.addAll(QueueRef.in(scope.catalog().hosts(), Placement::isMirrored));
        for (Member member : scope.node().cluster().membership().members()) {
            if (!member.name().equals(leaving)) {
                queues.retainAll(Set.copyOf(lacked.getOrDefault(member.id(), List.of())));
            }
        }
    }

    boolean include(QueueInfo queue) {
        return scope.catalog()
                .findHost(queue.virtualHost())
                .flatMap(host -> Optional.ofNullable(
                                host.findQueue(queue.definition().name()))
                        .map(found -> QueueRef.of(host, found)))
                .filter(queues::contains)
                .isPresent();
    }

    void delete() {
        for (QueueRef queue : queues) {
            scope.catalog()
                    .findHost(queue.host())
                    .flatMap(host -> queue.findIn(scope.catalog()).map(host::undefine))
                    .ifPresent(Scope::await);
        }
    }
}
