package io.warren.api.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.api.BrokerException;
import io.warren.api.ReplyCode;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class EncodingTest {
    /** An unsigned octet and a string that is not UTF-8, neither of which encoding a decoded value would give. */
    private static final byte[] FOREIGN_ENTRIES = {1, 'u', 'B', -1, 1, 's', 'S', 0, 0, 0, 1, -2};

    @Provide
    Arbitrary<Map<String, Object>> entries() {
        return entriesOf(values(2));
    }

    private static Arbitrary<Map<String, Object>> entriesOf(Arbitrary<Object> values) {
        return Arbitraries.maps(Arbitraries.strings().withChars("abé€").ofMaxLength(6), values)
                .ofMaxSize(5);
    }

    private static Arbitrary<Object> values(int depth) {
        Arbitrary<Object> plain = Arbitraries.oneOf(
                Arbitraries.of(true, false, FieldTable.Void.VALUE),
                Arbitraries.bytes(),
                Arbitraries.shorts(),
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.floats(),
                Arbitraries.doubles(),
                Arbitraries.strings().withChars("xyñ\0").ofMaxLength(300),
                Arbitraries.integers().map(unscaled -> BigDecimal.valueOf(unscaled, unscaled & 0xff)),
                Arbitraries.longs().between(0, 1L << 40).map(Instant::ofEpochSecond),
                Arbitraries.bytes().array(byte[].class).ofMaxSize(9).map(ByteBuffer::wrap));
        if (depth == 0) {
            return plain;
        }
        Arbitrary<Object> inner = values(depth - 1);
        return Arbitraries.oneOf(
                plain, inner.list().ofMaxSize(3), entriesOf(inner).map(FieldTable::of));
    }

    @Property(seed = "1", tries = 300)
    void aTableGivesBackWhatWentIn(@ForAll("entries") Map<String, Object> entries) {
        FieldTable table = FieldTable.decode(FieldTable.of(entries).encoded());
        assertThat(table.toMap()).isEqualTo(entries);
        entries.forEach((name, value) -> assertThat(table.get(name)).isEqualTo(value));
    }

    @Property(seed = "1", tries = 100)
    void editsLeaveOtherEntriesByteForByte(@ForAll("entries") Map<String, Object> entries) {
        FieldTable table = FieldTable.decode(FOREIGN_ENTRIES);
        for (Map.Entry<String, Object> entry : entries.entrySet()) {
            table = table.with(entry.getKey(), "replaced").with(entry.getKey(), entry.getValue());
        }
        assertThat(table.toMap()).containsAllEntriesOf(entries);
        for (String name : entries.keySet()) {
            table = table.without(name);
        }
        assertThat(table.encoded()).isEqualTo(FOREIGN_ENTRIES);
    }

    @Property(seed = "1", tries = 200)
    void propertiesGiveBackWhatWentInAndEditsAreExact(
            @ForAll("entries") Map<String, Object> headers,
            @ForAll @IntRange(max = 255) int priority,
            @ForAll boolean persistent) {
        MessageProperties plain = MessageProperties.NONE
                .withReplyTo("back")
                .withPriority(priority)
                .withHeaders(FieldTable.of(headers))
                .withPersistence(persistent);
        MessageProperties read =
                MessageProperties.decode(plain.withExpiration("25").encoded());
        assertThat(read.headers().toMap()).isEqualTo(headers);
        assertThat(read.priority()).isEqualTo(priority);
        assertThat(read.isPersistent()).isEqualTo(persistent);
        assertThat(read.replyTo()).isEqualTo("back");
        assertThat(read.timeToLive()).isEqualTo(25);
        assertThat(read.withExpiration(null).encoded()).isEqualTo(plain.encoded());
    }

    @Property
    void nestingStopsAtSixtyFourLevels(@ForAll boolean arrays) {
        assertThat(FieldTable.decode(nested(64, arrays).encoded()).toMap()).containsOnlyKeys("in");
        assertThatThrownBy(() -> FieldTable.decode(nested(65, arrays).encoded()))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("deeper than 64");
    }

    private static FieldTable nested(int levels, boolean arrays) {
        Object value = 1;
        for (int level = 1; level < levels; level++) {
            value = arrays ? List.of(value) : FieldTable.of(Map.of("in", value));
        }
        return FieldTable.of(Map.of("in", value));
    }

    @Property(seed = "1", tries = 2000)
    void damagedBytesAreRefusedOrFullyReadable(@ForAll("entries") Map<String, Object> headers, @ForAll long seed) {
        Random random = new Random(seed);
        byte[] whole = MessageProperties.NONE
                .withHeaders(FieldTable.of(headers))
                .withReplyTo("back")
                .encoded();
        byte[] bytes = Arrays.copyOf(whole, random.nextInt(4) == 0 ? 1 + random.nextInt(whole.length) : whole.length);
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
        assertRefusedOrReadable(bytes);
    }

    @Property(seed = "1")
    void randomBytesAreRefusedOrFullyReadable(@ForAll @Size(max = 24) byte[] bytes) {
        assertRefusedOrReadable(bytes);
    }

    private static void assertRefusedOrReadable(byte[] bytes) {
        assertRefusedOrReadable(() -> FieldTable.decode(bytes));
        assertRefusedOrReadable(
                () -> MessageProperties.decode(bytes).withExpiration("1").headers());
    }

    private static void assertRefusedOrReadable(Supplier<FieldTable> decode) {
        try {
            // Printing decodes every nested value.
            assertThat(decode.get().toString()).startsWith("{");
        } catch (BrokerException refusal) {
            assertThat(refusal.code()).isEqualTo(ReplyCode.SYNTAX_ERROR);
        }
    }
}
