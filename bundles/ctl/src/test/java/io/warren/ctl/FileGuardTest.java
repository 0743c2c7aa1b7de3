package io.warren.ctl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.warren.ctl.wire.ReplyReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A reply may reach no file but the one that the command is for. */
class FileGuardTest {
    private final RecordingCaller caller = new RecordingCaller();

    @Test
    void anExportWritesTheFileThatItNames() throws IOException {
        assertThat(play("out.json", "export_definitions", "out.json")).isZero();
        assertThat(caller.files).containsExactly("out.json");
    }

    @Test
    void anExportWritesNoOtherFile() {
        assertThatThrownBy(() -> play("other.json", "export_definitions", "out.json"))
                .isInstanceOf(ProtocolException.class);
        assertThat(caller.files).isEmpty();
    }

    @Test
    void anImportDoesNotWriteItsFile() {
        assertThatThrownBy(() -> play("in.json", "import_definitions", "in.json"))
                .isInstanceOf(ProtocolException.class);
        assertThat(caller.files).isEmpty();
    }

    /** Plays a reply that writes an empty file and exits with 0. */
    private int play(String file, String... line) throws IOException {
        byte[] reply = ByteBuffer.allocate(64)
                .put((byte) 'f')
                .putInt(file.length())
                .put(file.getBytes(UTF_8))
                .putInt(0)
                .put((byte) 'x')
                .array();
        return new ReplyReader(new Words(List.of(line)), caller, request -> new ByteArrayInputStream(reply)).run();
    }
}
