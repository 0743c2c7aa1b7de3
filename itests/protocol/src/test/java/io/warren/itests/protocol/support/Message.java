package io.warren.itests.protocol.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Envelope;
import com.rabbitmq.client.LongString;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A message as a client received it. */
public record Message(Envelope envelope, BasicProperties properties, byte[] bytes) {
    public String body() {
        return new String(bytes, UTF_8);
    }

    public long tag() {
        return envelope.getDeliveryTag();
    }

    public boolean redelivered() {
        return envelope.isRedeliver();
    }

    /** The headers, with the library's byte strings turned into text at every depth. */
    public Map<String, Object> headers() {
        return properties.getHeaders() == null ? Map.of() : plainTable(properties.getHeaders());
    }

    /** The entries of the x-death header. */
    public List<Map<String, Object>> deaths() {
        assertThat(headers().get("x-death")).as("x-death").isInstanceOf(List.class);
        return ((List<?>) headers().get("x-death"))
                .stream().map(death -> plainTable((Map<?, ?>) death)).toList();
    }

    @Override
    public String toString() {
        return bytes.length < 100 ? body() : bytes.length + " bytes";
    }

    private static Map<String, Object> plainTable(Map<?, ?> table) {
        var plain = new HashMap<String, Object>();
        table.forEach((key, value) -> plain.put(key.toString(), plain(value)));
        return plain;
    }

    private static Object plain(Object value) {
        if (value instanceof Map<?, ?> table) {
            return plainTable(table);
        }
        if (value instanceof List<?> array) {
            return array.stream().map(Message::plain).toList();
        }
        return value instanceof LongString ? value.toString() : value;
    }
}
