package io.warren.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpServerTest {
    private static final int BODY_LIMIT = 300_000;
    private static final long ENDLESS = 1L << 40;
    private static final Port ANY_PORT = Port.plain(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private static final String LAST = "GET /who HTTP/1.1\r\nConnection: close\r\n\r\n";

    private final AtomicLong streamed = new AtomicLong();
    private final CompletableFuture<IOException> streamFailure = new CompletableFuture<>();
    private HttpServer server;

    @BeforeEach
    void start() throws IOException {
        start(Duration.ofSeconds(30));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void pipelinedRequestsAreAnsweredInOrder() throws IOException {
        String answers = send(
                "PUT /echo HTTP/1.1\r\nContent-Length: 3\r\n\r\none"
                        + "PUT /who HTTP/1.1\r\nContent-Length: 6\r\n\r\nunread"
                        + "PUT /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n2\r\ntw\r\n1\r\no\r\n0\r\n\r\n");
        assertThat(answers).containsSubsequence("\r\n\r\none", "\r\n\r\nnobody", "\r\n\r\ntwo");
    }

    @Test
    void aLargeBodyGoesBothWays() throws IOException {
        String body = "0123456789".repeat(BODY_LIMIT / 10);
        assertThat(send("PUT /echo HTTP/1.0\r\nContent-Length: " + BODY_LIMIT + "\r\n\r\n" + body))
                .endsWith("\r\n\r\n" + body);
    }

    @Test
    void aBodyOverTheLimitIsRefusedAndDropped() throws IOException {
        String body = "x".repeat(BODY_LIMIT + 1);
        assertThat(send("PUT /echo HTTP/1.1\r\nContent-Length: " + body.length() + "\r\n\r\n" + body
                        + "PUT /echo HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
                        + Integer.toHexString(body.length()) + "\r\n" + body + "\r\n0\r\n\r\n" + LAST))
                .containsSubsequence("HTTP/1.1 413", "HTTP/1.1 413", "HTTP/1.1 200");
    }

    @Test
    void aClientThatSendsAllBeforeItReadsSeesTheRefusal() throws IOException {
        String body = "x".repeat(30 << 20);
        assertThat(send("PUT /echo HTTP/1.0\r\nContent-Length: " + body.length() + "\r\n\r\n" + body))
                .startsWith("HTTP/1.1 413");
    }

    @Test
    void aClientIsToldToContinueOnlyIfTheHandlerReads() throws IOException {
        String headers = " HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n";
        assertThat(send("PUT /who" + headers)).startsWith("HTTP/1.1 200").contains("connection: close");
        try (Socket socket = open("PUT /echo" + headers)) {
            String expected = "HTTP/1.1 100 Continue\r\n\r\n";
            assertThat(socket.getInputStream().readNBytes(expected.length()))
                    .asString()
                    .isEqualTo(expected);
            socket.getOutputStream().write(("hi" + LAST).getBytes(UTF_8));
            assertThat(socket.getInputStream().readAllBytes()).asString().contains("\r\n\r\nhi");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "Basic YTpiOmM=, a b:c",
        "basic YTo=, 'a '",
        "Basic !, nobody",
        "Basic YQ==, nobody",
        "Bearer YTpi, nobody"
    })
    void basicCredentialsAreRead(String header, String expected) throws IOException {
        assertThat(send("GET /who HTTP/1.0\r\nAuthorization: " + header + "\r\n\r\n"))
                .endsWith("\n" + expected);
    }

    @Test
    void headGetsTheLengthAndNoBody() throws IOException {
        assertThat(send("HEAD /who HTTP/1.0\r\n\r\n"))
                .contains("content-length: 6")
                .endsWith("\r\n\r\n");
    }

    @Test
    void faultsGetTheirStatus() throws IOException {
        assertThat(send("GET /" + "x".repeat(1100) + " HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 414");
        assertThat(send("GET / HTTP/1.1\r\nA: " + "x".repeat(1100) + "\r\n\r\n"))
                .startsWith("HTTP/1.1 431");
        assertThat(send("nonsense\r\n\r\n")).startsWith("HTTP/1.1 400");
        assertThat(send("GET /who?a=%z HTTP/1.0\r\n\r\n")).startsWith("HTTP/1.1 400");
        assertThat(send("GET /bug HTTP/1.0\r\n\r\n")).startsWith("HTTP/1.1 500");
    }

    @Test
    void clientsThatStallAreDropped() throws IOException {
        server.close();
        start(Duration.ofMillis(200));
        assertThat(send("GET /who HTT")).isEmpty();
        assertThat(send("PUT /echo HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf")).isEmpty();
        try (Socket socket = open("GET /endless HTTP/1.1\r\n\r\n")) {
            assertThat(streamFailure).succeedsWithin(Duration.ofSeconds(10));
            assertThat(streamed.get()).isLessThan(64L << 20);
            assertThat(socket.getInputStream().readNBytes(200)).asString().contains("transfer-encoding: chunked");
        }
    }

    @Test
    void aPortInUseIsNamedAndNoThreadOutlivesClose() throws IOException {
        InetSocketAddress taken = server.listeners("").get(0).address();
        assertThatThrownBy(() -> new HttpServer("test", List.of(Port.plain(taken)), Limits.DEFAULT, this::handle))
                .hasMessageContaining("cannot listen for test on 127.0.0.1:" + taken.getPort());
        assertThat(send(LAST)).endsWith("nobody");
        server.close();
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("warren-test")));
    }

    private void start(Duration patience) throws IOException {
        server = new HttpServer("test", List.of(ANY_PORT), new Limits(2, 10, 1024, BODY_LIMIT, patience), this::handle);
    }

    private Response handle(Request request) throws IOException {
        return switch (request.path().get(0)) {
            case "echo" -> Response.text(200, new String(request.body(), UTF_8));
            case "who" ->
                Response.text(
                        200,
                        request.credentials()
                                .map(c -> c.user() + " " + c.password())
                                .orElse("nobody"));
            case "endless" -> Response.of(200, "text/plain", this::stream);
            default -> throw new IllegalStateException("a bug in the handler");
        };
    }

    private void stream(OutputStream out) throws IOException {
        byte[] block = new byte[8192];
        try {
            while (streamed.addAndGet(block.length) < ENDLESS) {
                out.write(block);
            }
        } catch (IOException e) {
            streamFailure.complete(e);
            throw e;
        }
    }

    private Socket open(String requests) throws IOException {
        Socket socket = new Socket(
                InetAddress.getLoopbackAddress(),
                server.listeners("").get(0).address().getPort());
        socket.setSoTimeout(10_000);
        socket.getOutputStream().write(requests.getBytes(UTF_8));
        return socket;
    }

    private String send(String requests) throws IOException {
        try (Socket socket = open(requests)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
