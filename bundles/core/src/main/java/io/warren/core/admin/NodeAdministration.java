package io.warren.core.admin;

import io.warren.api.admin.Admin;
import io.warren.api.admin.Administration;
import io.warren.api.admin.ClientAdmin;
import io.warren.api.admin.ClusterAdmin;
import io.warren.api.admin.DefinitionsAdmin;
import io.warren.api.admin.HostAdmin;
import io.warren.api.admin.MessageAdmin;
import io.warren.api.admin.NodeAdmin;
import io.warren.api.admin.PartitionAdmin;
import io.warren.api.admin.PolicyAdmin;
import io.warren.api.admin.ReplicaAdmin;
import io.warren.api.admin.TopologyAdmin;
import io.warren.api.admin.UserAdmin;
import io.warren.api.definition.Role;
import io.warren.api.session.Login;
import io.warren.core.access.Identity;
import io.warren.core.resource.SharedAlarms;
import io.warren.core.session.Node;
import io.warren.spi.cluster.Registration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** Hands out administration on behalf of users, or of the node's own operator. */
public final class NodeAdministration implements Administration, AutoCloseable {
    private final Node node;
    private final NodeFacts facts;

    /** The thread of the connections that publish and fetch by hand, and of answers to other nodes. It starts with the first. */
    private final ScheduledExecutorService visits =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "warren-admin"));

    private final Survey survey;
    private final List<Registration> registrations = new ArrayList<>();

    public NodeAdministration(Node node, NodeFacts facts) {
        this.node = node;
        this.facts = facts;
        this.survey = new Survey(node.links(), new Questions(node, facts), false);
        registrations.addAll(survey.questions().serve(node.links(), visits));
        registrations.add(SharedAlarms.share(node.alarms(), node.links()));
        new Evictions(node).follow();
    }

    @Override
    public Admin as(Login login) {
        Scope scope = new Scope(node, Identity.of(login), survey);
        scope.require(Role.MANAGEMENT);
        return new View(scope, facts, visits);
    }

    @Override
    public Admin unrestricted() {
        return as(Identity.UNRESTRICTED);
    }

    @Override
    public void close() {
        registrations.forEach(Registration::close);
        visits.shutdownNow();
    }

    private record View(Scope scope, NodeFacts facts, ScheduledExecutorService visits) implements Admin {
        @Override
        public String user() {
            return scope.identity().user();
        }

        @Override
        public List<String> tags() {
            return scope.identity().tags();
        }

        @Override
        public Admin local() {
            Survey here = new Survey(scope.node().links(), scope.questions(), true);
            return new View(new Scope(scope.node(), scope.identity(), here), facts, visits);
        }

        @Override
        public HostAdmin hosts() {
            return new Hosts(scope);
        }

        @Override
        public UserAdmin users() {
            return new Users(scope);
        }

        @Override
        public PolicyAdmin policies() {
            return new Policies(scope);
        }

        @Override
        public TopologyAdmin topology() {
            return new Topology(scope);
        }

        @Override
        public ReplicaAdmin replicas() {
            return new ReplicaControl(scope, facts.replicas(), facts.serving());
        }

        @Override
        public MessageAdmin messages() {
            return new Messages(scope, facts.serving(), visits);
        }

        @Override
        public ClientAdmin clients() {
            return new Connections(scope);
        }

        @Override
        public NodeAdmin node() {
            return new NodeControl(scope, facts);
        }

        @Override
        public ClusterAdmin cluster() {
            return new ClusterControl(scope, facts);
        }

        @Override
        public PartitionAdmin partitions() {
            return new PartitionControl(scope);
        }

        @Override
        public DefinitionsAdmin definitions() {
            return new Transfer(scope);
        }
    }
}
