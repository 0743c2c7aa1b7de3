package io.warren.core.survey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.warren.api.message.FieldTable;
import io.warren.api.status.ChannelInfo;
import io.warren.api.status.ClientIdentity;
import io.warren.api.status.ConnectionInfo;
import io.warren.api.status.Counts;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RecordCodecTest {
    private record Mixed(long number, int small, UUID id, Path path, Duration time, Map<String, List<String>> lists) {}

    private record Before(long ready) {}

    private record After(long waiting) {}

    @Test
    void aConnectionArrivesWhole() {
        long[] totals = new long[Counts.SIZE];
        double[] rates = new double[Counts.SIZE];
        totals[Counts.SIZE - 1] = 1L << 40;
        rates[Counts.SIZE - 1] = 0.2;
        ClientIdentity client = new ClientIdentity(
                "käfer -> 兔",
                "AMQP 0-9-1",
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 65_535),
                InetSocketAddress.createUnresolved("nowhere.invalid", 5672),
                "PLAIN",
                FieldTable.of(Map.of("product", "x".repeat(70_000))),
                60,
                131_072,
                2047,
                null);
        ConnectionInfo connection = new ConnectionInfo(
                client,
                "guest",
                "/",
                "a@b",
                Instant.ofEpochMilli(1_700_000_000_123L),
                ConnectionInfo.State.BLOCKED,
                List.of(new ChannelInfo("1", true, false, 1, 2, 3, 4, 5, 6, 7, new Counts(totals, rates))),
                Counts.NONE);
        RecordCodec<ConnectionInfo> codec = new RecordCodec<>(ConnectionInfo.class);

        assertThat(codec.decode(codec.encode(connection)))
                .usingRecursiveComparison()
                .isEqualTo(connection);
    }

    @Test
    void extremeNumbersAndMissingPartsSurvive() {
        RecordCodec<Mixed> codec = new RecordCodec<>(Mixed.class);
        for (Mixed value : List.of(
                new Mixed(
                        Long.MIN_VALUE,
                        -1,
                        UUID.randomUUID(),
                        Path.of("/a b"),
                        Duration.ofDays(9),
                        Map.of("k", List.of("", "v"))),
                new Mixed(Long.MAX_VALUE, 128, null, null, null, Map.of()))) {
            assertThat(codec.decode(codec.encode(value))).isEqualTo(value);
        }
    }

    @Test
    void anotherReleasesRecordIsRefused() {
        byte[] bytes = new RecordCodec<>(Before.class).encode(new Before(1));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> new RecordCodec<>(After.class).decode(bytes))
                .withMessageContaining("another release");
    }

    @Test
    void aShortMessageIsRefused() {
        RecordCodec<Before> codec = new RecordCodec<>(Before.class);
        byte[] bytes = codec.encode(new Before(1000));

        assertThatIllegalArgumentException().isThrownBy(() -> codec.decode(Arrays.copyOf(bytes, bytes.length - 1)));
    }
}
