package io.warren.core.admin;

import io.warren.api.status.MemberInfo;
import io.warren.api.status.Overview;
import io.warren.core.session.Node;
import io.warren.core.survey.Question;
import io.warren.spi.cluster.Links;
import io.warren.spi.cluster.Registration;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** What nodes ask each other for administration. A node answers whatever it is asked: the one that asks applies the access rules. */
final class Questions {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** The request of a question that needs none. */
    record Nothing() {}

    final Question<OwnQueues.Query, OwnQueues.Reports> queues;
    final Question<Nothing, OwnQueues.Unheld> unheld;
    final Question<OwnClients.Query, OwnClients.Listing> connections;
    final Question<OwnClients.Closing, OwnClients.Closed> closing;
    final Question<OwnTotals.Query, Overview> overview;
    final Question<OwnTotals.Query, OwnTotals.OfHosts> hosts;
    final Question<OwnTotals.ExchangeQuery, OwnTotals.OfExchanges> exchanges;
    final Question<Nothing, MemberInfo.Report> report;
    final Question<Nothing, PartitionControl.Events> partitions;

    Questions(Node node, NodeFacts facts) {
        OwnClients clients = new OwnClients(node);
        OwnTotals totals = new OwnTotals(node);
        queues = new Question<>(
                "admin.queues", OwnQueues.Query.class, OwnQueues.Reports.class, PATIENCE, new OwnQueues(node)::report);
        unheld = new Question<>(
                "admin.unheld",
                Nothing.class,
                OwnQueues.Unheld.class,
                PATIENCE,
                nothing -> new OwnQueues(node).unheld());
        connections = new Question<>(
                "admin.connections", OwnClients.Query.class, OwnClients.Listing.class, PATIENCE, clients::list);
        closing = new Question<>(
                "admin.close",
                OwnClients.Closing.class,
                OwnClients.Closed.class,
                PATIENCE.plus(OwnClients.CLOSE_PATIENCE),
                clients::close);
        overview = new Question<>("admin.overview", OwnTotals.Query.class, Overview.class, PATIENCE, totals::overview);
        hosts = new Question<>(
                "admin.hosts", OwnTotals.Query.class, OwnTotals.OfHosts.class, PATIENCE, totals::ofHosts);
        exchanges = new Question<>(
                "admin.exchanges",
                OwnTotals.ExchangeQuery.class,
                OwnTotals.OfExchanges.class,
                PATIENCE,
                totals::ofExchanges);
        report = new Question<>(
                "admin.node",
                Nothing.class,
                MemberInfo.Report.class,
                PATIENCE,
                nothing -> CompletableFuture.completedFuture(new OwnNode(node, facts).report()));
        partitions = new Question<>(
                "admin.partitions",
                Nothing.class,
                PartitionControl.Events.class,
                PATIENCE,
                nothing -> CompletableFuture.completedFuture(PartitionControl.eventsOf(node.catalog())));
    }

    List<Registration> serve(Links links, Executor thread) {
        return Stream.<Question<?, ?>>of(
                        queues, unheld, connections, closing, overview, hosts, exchanges, report, partitions)
                .map(question -> question.serve(links, thread))
                .toList();
    }
}
