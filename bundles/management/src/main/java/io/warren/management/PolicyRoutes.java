package io.warren.management;

import static io.warren.formats.PolicyFields.POLICY;
import static io.warren.management.Operation.delete;
import static io.warren.management.Operation.get;
import static io.warren.management.Operation.put;

import io.warren.api.definition.Policy;
import io.warren.api.status.PolicyInfo;
import io.warren.api.status.PolicyKeyInfo;
import io.warren.formats.Catalog;
import io.warren.formats.Shapes;
import io.warren.http.Response;
import io.warren.http.Route;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Policies of one kind, and the keys that policies may have. */
final class PolicyRoutes {
    private static final Catalog<PolicyKeyInfo> KEY = Catalog.<PolicyKeyInfo>empty()
            .with("name", PolicyKeyInfo::name)
            .with("type", PolicyKeyInfo::type)
            .with("help", PolicyKeyInfo::help)
            .with("queues", PolicyKeyInfo::forQueues)
            .with("exchanges", PolicyKeyInfo::forExchanges)
            .with("operator_policies", PolicyKeyInfo::inOperatorPolicies);

    static final List<Route<Operation>> ALL = Stream.of(
                    new PolicyRoutes(Policy.Kind.ORDINARY).under("/api/policies"),
                    new PolicyRoutes(Policy.Kind.OPERATOR).under("/api/operator-policies"),
                    List.of(get(
                            "/api/policy-keys",
                            call -> call.list(KEY, call.admin().policies().keys()))))
            .flatMap(List::stream)
            .toList();

    private final Policy.Kind kind;

    private PolicyRoutes(Policy.Kind kind) {
        this.kind = kind;
    }

    private List<Route<Operation>> under(String path) {
        return List.of(
                get(path, call -> call.list(POLICY, policies(call))),
                get(path + "/{vhost}", call -> call.list(POLICY, policies(call))),
                get(path + "/{vhost}/{policy}", this::show),
                put(path + "/{vhost}/{policy}", this::store),
                delete(path + "/{vhost}/{policy}", this::remove));
    }

    private List<PolicyInfo> policies(Call call) {
        return call.admin().policies().list(kind, call.scope());
    }

    private Response show(Call call) {
        return call.find(POLICY, policies(call), info -> info.policy().name().equals(call.variable("policy")));
    }

    private Response store(Call call) throws IOException {
        Policy policy = Shapes.policy(kind, call.virtualHost(), call.variable("policy"), call.json());
        return Replies.stored(call.admin().policies().put(policy));
    }

    private Response remove(Call call) {
        return Replies.done(() -> call.admin().policies().delete(kind, call.virtualHost(), call.variable("policy")));
    }
}
