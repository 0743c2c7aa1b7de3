package io.warren.core.survey;

import static org.assertj.core.api.Assertions.assertThat;

import io.warren.spi.cluster.Lane;
import io.warren.spi.cluster.Link;
import io.warren.spi.cluster.Payload;
import io.warren.spi.cluster.Peer;
import io.warren.spi.cluster.UnreachableException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class QuestionTest {
    private record Word(String text) {}

    private record Scripted(Peer peer, CompletableFuture<byte[]> answer) implements Link {
        Scripted(CompletableFuture<byte[]> answer) {
            this(new Peer(UUID.randomUUID(), "a@b", InetSocketAddress.createUnresolved("b", 1)), answer);
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void send(String topic, Lane lane, Payload payload) {
            throw new UnsupportedOperationException();
        }

        @Override
        public CompletableFuture<byte[]> call(String topic, Lane lane, byte[] request) {
            return answer;
        }
    }

    @Test
    void nodesThatAreSilentLostOrUnintelligibleAreLeftOut() {
        Question<Word, Word> echo = new Question<>(
                "echo", Word.class, Word.class, Duration.ofMillis(50), CompletableFuture::completedFuture);
        Link silent = new Scripted(new CompletableFuture<>());
        Link lost = new Scripted(CompletableFuture.failedFuture(new UnreachableException("gone")));
        Link foreign = new Scripted(CompletableFuture.completedFuture(new byte[] {99}));
        Link well =
                new Scripted(CompletableFuture.completedFuture(new RecordCodec<>(Word.class).encode(new Word("here"))));

        assertThat(echo.send(List.of(silent, lost, foreign, well), new Word("anyone?"))
                        .get())
                .isEqualTo(Map.of(well.peer(), new Word("here")));
    }
}
