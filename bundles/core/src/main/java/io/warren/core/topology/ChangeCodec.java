package io.warren.core.topology;

import io.warren.api.definition.Binding;
import io.warren.api.definition.ExchangeDefinition;
import io.warren.api.definition.QueueDefinition;
import io.warren.api.message.FieldTable;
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

    static byte[] encode(List<Change> changes) {
        List<FieldTable> tables = changes.stream()
                .map(change -> fieldsOf(change).with("vhost", change.host()))
                .toList();
        return FieldTable.of(Map.of("format", FORMAT, "changes", tables)).encoded();
    }

    private static FieldTable fieldsOf(Change change) {
        if (change instanceof Change.AddExchange add) {
            ExchangeDefinition exchange = add.exchange();
            return FieldTable.of(Map.of(
                    "op",
                    "add-exchange",
                    "name",
                    exchange.name(),
                    "type",
                    exchange.type(),
                    "auto-delete",
                    exchange.autoDelete(),
                    "internal",
                    exchange.internal(),
                    "arguments",
                    bytesOf(exchange.arguments())));
        } else if (change instanceof Change.AddQueue add) {
            QueueDefinition queue = add.queue().definition();
            return FieldTable.of(Map.of(
                    "op",
                    "add-queue",
                    "name",
                    queue.name(),
                    "id",
                    add.queue().id().toString(),
                    "type",
                    add.queue().type(),
                    "auto-delete",
                    queue.autoDelete(),
                    "arguments",
                    bytesOf(queue.arguments())));
        } else if (change instanceof Change.RemoveExchange remove) {
            return FieldTable.of(Map.of("op", "remove-exchange", "name", remove.name()));
        } else if (change instanceof Change.RemoveQueue remove) {
            return FieldTable.of(Map.of("op", "remove-queue", "name", remove.name()));
        } else if (change instanceof Change.AddBinding add) {
            return fieldsOf("add-binding", add.binding());
        } else if (change instanceof Change.RemoveBinding remove) {
            return fieldsOf("remove-binding", remove.binding());
        }
        return FieldTable.of(Map.of("op", "add-vhost"));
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
                bytesOf(binding.arguments())));
    }

    private static ByteBuffer bytesOf(FieldTable arguments) {
        return ByteBuffer.wrap(arguments.encoded());
    }

    static List<Change> decode(ByteBuffer stored) {
        Fields entry = new Fields(tableIn(stored));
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
        String host = fields.text("vhost");
        return switch (fields.text("op")) {
            case "add-vhost" -> new Change.AddHost(host);
            case "add-exchange" ->
                new Change.AddExchange(
                        host,
                        new ExchangeDefinition(
                                fields.text("name"),
                                fields.text("type"),
                                true,
                                fields.flag("auto-delete"),
                                fields.flag("internal"),
                                fields.arguments()));
            case "add-queue" -> new Change.AddQueue(host, queueOf(fields));
            case "remove-exchange" -> new Change.RemoveExchange(host, fields.text("name"));
            case "remove-queue" -> new Change.RemoveQueue(host, fields.text("name"));
            case "add-binding" -> new Change.AddBinding(host, bindingOf(fields));
            case "remove-binding" -> new Change.RemoveBinding(host, bindingOf(fields));
            default -> throw new StorageException("a later release wrote the definition change " + fields.text("op"));
        };
    }

    private static QueueSpec queueOf(Fields fields) {
        QueueDefinition definition =
                new QueueDefinition(fields.text("name"), true, false, fields.flag("auto-delete"), fields.arguments());
        return new QueueSpec(UUID.fromString(fields.text("id")), definition, fields.text("type"), null);
    }

    private static Binding bindingOf(Fields fields) {
        Binding.Target target = fields.flag("to-queue") ? Binding.Target.QUEUE : Binding.Target.EXCHANGE;
        return new Binding(
                fields.text("source"), target, fields.text("destination"), fields.text("key"), fields.arguments());
    }

    private static FieldTable tableIn(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return FieldTable.decode(bytes);
    }

    private record Fields(FieldTable table) {
        <T> T get(String name, Class<T> type) {
            Object value = table.get(name);
            if (!type.isInstance(value)) {
                throw new StorageException("a stored definition has no " + name);
            }
            return type.cast(value);
        }

        String text(String name) {
            return get(name, String.class);
        }

        boolean flag(String name) {
            return get(name, Boolean.class);
        }

        FieldTable arguments() {
            return tableIn(get("arguments", ByteBuffer.class));
        }
    }
}
