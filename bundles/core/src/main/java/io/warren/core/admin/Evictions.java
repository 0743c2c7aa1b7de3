package io.warren.core.admin;

import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.core.session.Node;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Closes this node's connections whose user or virtual host has been deleted. */
record Evictions(Node node) {
    /** Each node acts as it learns of a deletion, so one that was cut off at the time does so too. */
    void follow() {
        node.catalog().entries().onRemoval(entry -> {
            if (entry instanceof User user) {
                inOwnTurn(() -> ofUser(user.name()));
            } else if (entry instanceof VirtualHostDefinition host) {
                inOwnTurn(() -> ofHost(host.name()));
            }
        });
    }

    /** The deletion is still being applied. */
    private void inOwnTurn(Supplier<CompletableFuture<?>> closing) {
        node.catalog().run(() -> {
            var unused = closing.get();
        });
    }

    CompletableFuture<OwnClients.Closed> ofUser(String name) {
        return OwnClients.close(
                node.clients().select(client -> client.user().equals(name)), "user '" + name + "' is deleted");
    }

    CompletableFuture<OwnClients.Closed> ofHost(String name) {
        return OwnClients.close(
                node.clients()
                        .select(client -> client.host().isDeleted()
                                && client.host().name().equals(name)),
                "vhost '" + name + "' is deleted");
    }
}
