package io.warren.management;

import static io.warren.management.Operation.get;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import io.warren.api.admin.MessageAdmin;
import io.warren.api.admin.TopologyAdmin;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.Address;
import io.warren.api.message.FieldTable;
import io.warren.api.message.Message;
import io.warren.api.message.MessageProperties;
import io.warren.api.session.Settlement;
import io.warren.api.status.Alarm;
import io.warren.api.status.Health;
import io.warren.api.status.Listener;
import io.warren.api.status.StopCheck;
import io.warren.formats.ReplicaFields;
import io.warren.http.Response;
import io.warren.http.Route;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Checks that answer 200 when they pass and 503 when they fail. */
final class HealthRoutes {
    private static final int ALIVENESS_RETRIES = 3;
    private static final String ALIVENESS_QUEUE = "aliveness-test";

    static final List<Route<Operation>> ALL = List.of(
            get("/api/health/checks/alarms", call -> alarms(health(call).alarms())),
            get("/api/health/checks/local-alarms", call -> alarms(health(call).localAlarms())),
            get("/api/health/checks/virtual-hosts", HealthRoutes::serving),
            get("/api/health/checks/ready-to-serve-clients", HealthRoutes::serving),
            get("/api/health/checks/is-in-service", HealthRoutes::serving),
            get("/api/health/checks/port-listener/{port}", HealthRoutes::port),
            get("/api/health/checks/protocol-listener/{protocol}", HealthRoutes::protocol),
            get("/api/health/checks/certificate-expiration/{within}/{unit}", HealthRoutes::certificates),
            get("/api/health/checks/node-is-quorum-critical", HealthRoutes::quorum),
            get("/api/health/checks/node-is-mirror-sync-critical", HealthRoutes::mirrors),
            get(
                    "/api/healthchecks/node",
                    call -> health(call).inService() ? alarms(health(call).localAlarms()) : serving(call)),
            get("/api/aliveness-test/{vhost}", HealthRoutes::aliveness));

    private HealthRoutes() {}

    private static Response alarms(List<Alarm> raised) {
        List<?> alarms = raised.stream()
                .map(alarm -> Map.of("node", alarm.node(), "resource", alarm.resource()))
                .toList();
        return alarms.isEmpty() ? passed(Map.of()) : failed("a resource alarm is in effect", Map.of("alarms", alarms));
    }

    private static Response serving(Call call) {
        Health health = health(call);
        if (health.waiting() != null) {
            return failed("the node is waiting: " + health.waiting(), Map.of());
        }
        return health.serving() ? passed(Map.of()) : failed("the node is not serving clients", Map.of());
    }

    private static Response quorum(Call call) {
        return stoppable(
                call.admin().replicas().checkQuorum(),
                "quorum",
                "There are quorum queues that would lose their quorum if the target node is shut down");
    }

    private static Response mirrors(Call call) {
        return stoppable(
                call.admin().replicas().checkMirrors(),
                "classic",
                "There are classic mirrored queues without online synchronised mirrors");
    }

    private static Response stoppable(StopCheck check, String queueType, String reasonIfNot) {
        if (check.isCritical()) {
            return failed(reasonIfNot, Map.of("queues", ReplicaFields.endangered(check, queueType)));
        }
        return passed(check.alone() ? Map.of("reason", "single node cluster") : Map.of());
    }

    private static Response port(Call call) {
        String port = call.variable("port");
        if (!port.matches("[0-9]{1,5}")) {
            throw Replies.badRequest("'" + port + "' is not a port");
        }
        return listening(
                call,
                "port",
                Integer.valueOf(port),
                listener -> listener.address().getPort());
    }

    private static Response protocol(Call call) {
        return listening(call, "protocol", Listener.protocolMeantBy(call.variable("protocol")), Listener::protocol);
    }

    private static Response certificates(Call call) {
        String within = call.variable("within");
        if (!within.matches("[0-9]{1,6}")) {
            throw Replies.badRequest("'" + within + "' is not a number of " + call.variable("unit"));
        }
        List<?> expired = health(call).expiringWithin(Integer.parseInt(within), call.variable("unit")).stream()
                .map(listener -> Map.of(
                        "protocol",
                        listener.protocol(),
                        "port",
                        listener.address().getPort(),
                        "certificate_expires_on",
                        List.of(String.valueOf(listener.certificateExpiry()))))
                .toList();
        return expired.isEmpty() ? passed(Map.of()) : failed("Certificates expiring", Map.of("expired", expired));
    }

    private static Response listening(Call call, String kind, Object wanted, Function<Listener, Object> property) {
        List<Object> present =
                health(call).listeners().stream().map(property).distinct().toList();
        return present.contains(wanted)
                ? passed(Map.of(kind, wanted))
                : failed("No active listener", Map.of("missing", wanted, kind + "s", present));
    }

    /** Sends a message through a queue, one test at a time, as all use the name that permissions are written for. */
    private static synchronized Response aliveness(Call call) {
        Response answer = probe(call);
        // Another node's test may have deleted the queue.
        for (int retry = 0; retry < ALIVENESS_RETRIES && answer.status() != 200; retry++) {
            answer = probe(call);
        }
        return answer;
    }

    private static Response probe(Call call) {
        String host = call.virtualHost();
        TopologyAdmin topology = call.admin().topology();
        MessageAdmin messages = call.admin().messages();
        boolean created = topology.declareQueue(
                host, new QueueDefinition(ALIVENESS_QUEUE, false, false, false, FieldTable.EMPTY));
        try {
            Message probe = new Message(Address.of("", ALIVENESS_QUEUE), MessageProperties.NONE, new byte[0]);
            boolean arrived = messages.publish(host, probe)
                    && !messages.get(host, ALIVENESS_QUEUE, 1, Settlement.ACKNOWLEDGE)
                            .isEmpty();
            return arrived ? passed(Map.of()) : failed("the test message did not arrive", Map.of());
        } catch (BrokerException e) {
            if (e.code() == ReplyCode.ACCESS_REFUSED) {
                throw e;
            }
            return failed(e.detail(), Map.of());
        } finally {
            if (created) {
                topology.deleteQueue(host, ALIVENESS_QUEUE, false, false);
            }
        }
    }

    private static Health health(Call call) {
        return call.admin().node().health();
    }

    private static Response passed(Map<String, ?> details) {
        Map<String, Object> body = new TreeMap<>(details);
        body.put("status", "ok");
        return Replies.json(200, body);
    }

    private static Response failed(String reason, Map<String, ?> details) {
        Map<String, Object> body = new TreeMap<>(details);
        body.put("status", "failed");
        body.put("reason", reason);
        return Replies.json(503, body);
    }
}
