package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
import io.warren.core.host.Placement;
import io.warren.core.host.QueueOwner;
import io.warren.core.host.QueueSpec;
import io.warren.spi.storage.StorageException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Stores a list of changes as a field table: {@code format}, and {@code changes}, an array with a table for each. Arguments are
 * stored as bytes, since they may already nest as deeply as a table can.
 */
final class ChangeCodec {
    private static final int FORMAT = 1;

    private ChangeCodec() {}

    /** It proves that they decode: an entry that could not be read back would keep every node from ever starting again. */
    static byte[] encodeChecked(List<Change> changes) {
        List<FieldTable> tables = changes.stream().map(ChangeCodec::tableOf).toList();
        byte[] entry =
                FieldTable.of(Map.of("format", FORMAT, "changes", tables)).encoded();
        decode(ByteBuffer.wrap(entry));
        return entry;
    }

    private static FieldTable tableOf(Change change) {
        if (change instanceof Change.Put<?> put) {
            return tableOf(put);
        } else if (change instanceof Change.Remove<?> remove) {
            return tableOf(remove);
        }
        Change.Routing routing = (Change.Routing) change;
        return fieldsOf(routing).with("vhost", routing.host());
    }

    private static <T> FieldTable tableOf(Change.Put<T> put) {
        return put.kind()
                .encode(put.entry())
                .with("op", "put")
                .with("entry", put.kind().name());
    }

    private static <T> FieldTable tableOf(Change.Remove<T> remove) {
        return remove.kind()
                .encode(remove.entry())
                .with("op", "remove")
                .with("entry", remove.kind().name());
    }

    private static FieldTable fieldsOf(Change.Routing change) {
        if (change instanceof Change.AddExchange add) {
            ExchangeDefinition exchange = add.exchange();
            return FieldTable.of(Map.of(
                    "op",
                    "add-exchange",
                    "name",
                    exchange.name(),
                    "type",
                    exchange.type(),
                    "durable",
                    exchange.durable(),
                    "auto-delete",
                    exchange.autoDelete(),
                    "internal",
                    exchange.internal(),
                    "arguments",
                    Fields.packed(exchange.arguments())));
        } else if (change instanceof Change.AddQueue add) {
            return fieldsOf(add.queue());
        } else if (change instanceof Change.ResizeQueue resize) {
            return FieldTable.of(Map.of("op", "resize-queue", "name", resize.name(), "copies", resize.copies()));
        } else if (change instanceof Change.PlaceQueue place) {
            return withPlacement(place.placement(), Map.of("op", "place-queue", "name", place.name()));
        } else if (change instanceof Change.RemoveExchange remove) {
            return FieldTable.of(Map.of("op", "remove-exchange", "name", remove.name()));
        } else if (change instanceof Change.RemoveQueue remove) {
            return FieldTable.of(Map.of("op", "remove-queue", "name", remove.name()));
        } else if (change instanceof Change.AddBinding add) {
            return fieldsOf("add-binding", add.binding());
        }
        return fieldsOf("remove-binding", ((Change.RemoveBinding) change).binding());
    }

    private static FieldTable fieldsOf(QueueSpec spec) {
        QueueDefinition queue = spec.definition();
        QueueOwner owner = spec.owner();
        return withPlacement(
                spec.placement(),
                Map.ofEntries(
                        Map.entry("op", "add-queue"),
                        Map.entry("name", queue.name()),
                        Map.entry("id", spec.id().toString()),
                        Map.entry("type", spec.type()),
                        Map.entry("durable", queue.durable()),
                        Map.entry("auto-delete", queue.autoDelete()),
                        Map.entry("arguments", Fields.packed(queue.arguments())),
                        Map.entry("owner", owner == null ? List.of() : List.of(owner.name()))));
    }

    private static FieldTable withPlacement(Placement placement, Map<String, Object> fields) {
        FieldTable table = FieldTable.of(fields)
                .with("home", placement.home())
                .with(
                        "founders",
                        placement.founders().stream().map(UUID::toString).toList())
                .with("copies", placement.copies());
        Placement.Mirroring mirroring = placement.mirroring();
        return mirroring == null
                ? table
                : table.with(
                        "mirroring",
                        List.of(mirroring.provider(), mirroring.group().toString()));
    }

    private static FieldTable fieldsOf(String operation, Binding binding) {
        return FieldTable.of(Map.of(
                "op",
                operation,
                "source",
                binding.source(),
                "to-queue",
                binding.target() == Binding.Target.QUEUE,
                "destination",
                binding.destination(),
                "key",
                binding.routingKey(),
                "arguments",
                Fields.packed(binding.arguments())));
    }

    static List<Change> decode(ByteBuffer stored) {
        Fields entry = new Fields(Fields.unpack(stored));
        int format = entry.get("format", Integer.class);
        if (format != FORMAT) {
            throw new StorageException("the definitions have format " + format + ", and this release reads " + FORMAT);
        }
        List<?> tables = entry.get("changes", List.class);
        return tables.stream()
                .map(table -> changeOf(new Fields((FieldTable) table)))
                .toList();
    }

    private static Change changeOf(Fields fields) {
        String operation = fields.text("op");
        if (operation.equals("put") || operation.equals("remove")) {
            return Kind.named(fields.text("entry")).decode(fields, operation.equals("put"));
        }
        String host = fields.text("vhost");
        return switch (operation) {
            case "add-exchange" ->
                new Change.AddExchange(
                        host,
                        new ExchangeDefinition(
                                fields.text("name"),
                                fields.text("type"),
                                fields.flag("durable"),
                                fields.flag("auto-delete"),
                                fields.flag("internal"),
                                fields.unpacked("arguments")));
            case "add-queue" -> new Change.AddQueue(host, queueOf(fields));
            case "resize-queue" ->
                new Change.ResizeQueue(host, fields.text("name"), fields.get("copies", Integer.class));
            case "place-queue" -> new Change.PlaceQueue(host, fields.text("name"), placementOf(fields));
            case "remove-exchange" -> new Change.RemoveExchange(host, fields.text("name"));
            case "remove-queue" -> new Change.RemoveQueue(host, fields.text("name"));
            case "add-binding" -> new Change.AddBinding(host, bindingOf(fields));
            case "remove-binding" -> new Change.RemoveBinding(host, bindingOf(fields));
            default -> throw new StorageException("a later release wrote the definition change " + operation);
        };
    }

    private static QueueSpec queueOf(Fields fields) {
        QueueOwner owner =
                fields.texts("owner").stream().map(QueueOwner::new).findAny().orElse(null);
        QueueDefinition definition = new QueueDefinition(
                fields.text("name"),
                fields.flag("durable"),
                owner != null,
                fields.flag("auto-delete"),
                fields.unpacked("arguments"));
        return new QueueSpec(
                UUID.fromString(fields.text("id")), definition, fields.text("type"), owner, placementOf(fields));
    }

    private static Placement placementOf(Fields fields) {
        List<String> mirroring = fields.has("mirroring") ? fields.texts("mirroring") : List.of();
        return new Placement(
                fields.text("home"),
                fields.texts("founders").stream().map(UUID::fromString).toList(),
                fields.get("copies", Integer.class),
                mirroring.isEmpty()
                        ? null
                        : new Placement.Mirroring(mirroring.get(0), UUID.fromString(mirroring.get(1))));
    }

    private static Binding bindingOf(Fields fields) {
        Binding.Target target = fields.flag("to-queue") ? Binding.Target.QUEUE : Binding.Target.EXCHANGE;
        return new Binding(
                fields.text("source"),
                target,
                fields.text("destination"),
                fields.text("key"),
                fields.unpacked("arguments"));
    }
}
