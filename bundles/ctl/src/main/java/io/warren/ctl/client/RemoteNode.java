package io.warren.ctl.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.warren.ctl.ExitCode;
import io.warren.ctl.Failure;
import io.warren.ctl.wire.CtlRequest;
import io.warren.ctl.wire.ReplyReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Set;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** A node behind its management port, used as the user that the URL names. */
final class RemoteNode implements ReplyReader.Transport {
    private static final int CONNECT_MILLIS = 10_000;

    private final URI endpoint;
    private final String login;
    private final @Nullable String authorities;

    RemoteNode(String url, @Nullable String authorities) {
        this.authorities = authorities;
        try {
            URI given = new URI(url).parseServerAuthority();
            if (!Set.of("http", "https").contains(String.valueOf(given.getScheme()))
                    || !String.valueOf(given.getUserInfo()).contains(":")) {
                throw badUrl();
            }
            String path = given.getPath().replaceFirst("(/api)?/*$", "") + CtlRequest.PATH;
            endpoint = new URI(given.getScheme(), null, given.getHost(), given.getPort(), path, null, null);
            login = given.getUserInfo();
        } catch (URISyntaxException e) {
            throw badUrl();
        }
    }

    @Override
    public InputStream send(CtlRequest request) throws IOException {
        HttpURLConnection http = (HttpURLConnection) endpoint.toURL().openConnection();
        if (authorities != null && http instanceof HttpsURLConnection https) {
            https.setSSLSocketFactory(trusting(Path.of(authorities)));
        }
        http.setRequestMethod("POST");
        http.setRequestProperty("Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
        http.setRequestProperty("Content-Type", CtlRequest.MEDIA_TYPE);
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout(CONNECT_MILLIS);
        http.setDoOutput(true);
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        request.writeTo(body);
        // A streamed request is never sent again behind our back.
        http.setFixedLengthStreamingMode(body.size());
        try {
            http.connect();
        } catch (IOException e) {
            throw new Unreachable("Cannot reach " + endpoint + ": " + e, "Check the URL, and for https --cacert.");
        }
        try (OutputStream out = http.getOutputStream()) {
            body.writeTo(out);
        }
        int status = http.getResponseCode();
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            throw new Failure(
                    ExitCode.NO_PERMISSION,
                    endpoint + " refused the login",
                    "The user needs its password and a management tag; guest works from loopback only.");
        } else if (status != HttpURLConnection.HTTP_OK) {
            throw new Unreachable(
                    endpoint + " answered " + status + " " + http.getResponseMessage(),
                    "Check that this is the management port of a Warren node.");
        }
        return http.getInputStream();
    }

    private static SSLSocketFactory trusting(Path pem) {
        try (InputStream in = Files.newInputStream(pem)) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry(String.valueOf(trusted.size()), certificate);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context.getSocketFactory();
        } catch (IOException | GeneralSecurityException e) {
            throw new Failure(ExitCode.BAD_DATA, "Cannot read certificates from " + pem + ": " + e);
        }
    }

    /** It does not repeat the URL, which holds a password. */
    private static Failure badUrl() {
        return new Failure(
                ExitCode.USAGE,
                "The URL must look like http://USER:PASSWORD@HOST:15672, with characters such as @ and / in the password"
                        + " percent-encoded");
    }
}
