package io.warren.api.message;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Where a message was published: an exchange, a routing key, and the further keys that its CC and BCC headers named. */
public final class Address {
    private static final int BYTES_PER_STRING = 48;

    private final byte[] encoded;
    private final String exchange;
    private final String routingKey;
    private final List<String> copyKeys;
    private final int footprint;

    private Address(byte[] encoded, String exchange, String routingKey, List<String> copyKeys) {
        this.encoded = encoded;
        this.exchange = exchange;
        this.routingKey = routingKey;
        this.copyKeys = copyKeys;
        int bytes = 2 * encoded.length;
        for (int i = 0; i < copyKeys.size(); i++) {
            bytes += BYTES_PER_STRING + copyKeys.get(i).length();
        }
        this.footprint = bytes;
    }

    /** The address of these names, which is refused if either is longer than 255 bytes. */
    public static Address of(String exchange, String routingKey) {
        return new Address(join(exchange, ShortStrings.encode(routingKey)), exchange, routingKey, List.of());
    }

    /** The address in these two short strings, exchange first, which nobody may change afterwards. */
    public static Address decode(byte[] encoded) {
        String routingKey = ShortStrings.decode(encoded, ShortStrings.end(encoded, 0));
        return new Address(encoded, ShortStrings.decode(encoded, 0), routingKey, List.of());
    }

    private static byte[] join(String exchange, byte[] encodedKey) {
        byte[] encodedExchange = ShortStrings.encode(exchange);
        return ByteBuffer.allocate(encodedExchange.length + encodedKey.length)
                .put(encodedExchange)
                .put(encodedKey)
                .array();
    }

    public String exchange() {
        return exchange;
    }

    public String routingKey() {
        return routingKey;
    }

    /** Keys to route by besides the routing key. Consumers do not see them. */
    public List<String> copyKeys() {
        return copyKeys;
    }

    /** The exchange and the routing key as two short strings, which the caller must not change. */
    public byte[] encoded() {
        return encoded;
    }

    int footprint() {
        return footprint;
    }

    public Address withCopyKeys(List<String> keys) {
        return new Address(encoded, exchange, routingKey, List.copyOf(keys));
    }

    /** The same keys, on another exchange. */
    public Address withExchange(String other) {
        byte[] encodedKey = Arrays.copyOfRange(encoded, ShortStrings.end(encoded, 0), encoded.length);
        return new Address(join(other, encodedKey), other, routingKey, copyKeys);
    }

    @Override
    public String toString() {
        return exchange + "/" + routingKey;
    }
}
