package io.warren.core.admin;

import io.warren.api.definition.User;
import io.warren.api.definition.VirtualHostDefinition;
import io.warren.core.session.Node;
import java.util.concurrent.CompletableFuture;

/** Closes this node's connections whose user or virtual host has been deleted. */
record Evictions(Node node) {
    /** Each node acts as it learns of a deletion, so one that was cut off at the time does so too. */
    void follow() {
        node.catalog().entries().onRemoval(entry -> {
            // In a turn of its own, since the deletion is still being applied.
            if (entry instanceof User user) {
                var unused = node.catalog().submit(() -> ofUser(user.name()));
            } else if (entry instanceof VirtualHostDefinition host) {
                var unused = node.catalog().submit(() -> ofHost(host.name()));
            }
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
