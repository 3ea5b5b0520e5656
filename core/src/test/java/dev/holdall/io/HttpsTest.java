package dev.holdall.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.ChildJvm;
import dev.holdall.engine.HoldallException;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.IntStream;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads from servers on the loopback address, whose self-signed certificates are made here. */
class HttpsTest {
    private static final String PASSWORD = "made-up";
    private static final List<String> LINES =
            IntStream.range(0, 30_000).mapToObj(i -> i + ",é" + i * 7).toList();
    private static final byte[] TEXT = (String.join("\n", LINES) + "\n").getBytes(UTF_8);

    @TempDir
    static Path dir;

    private static SSLContext tls;

    private final SSLSocketFactory usual = HttpsURLConnection.getDefaultSSLSocketFactory();
    private WebServer server;

    @BeforeAll
    static void makeCertificate() throws Exception {
        tls = selfSigned("127.0.0.1");
    }

    /** Presents a new certificate for that address, and trusts only that. */
    private static SSLContext selfSigned(String address)
            throws IOException, InterruptedException, GeneralSecurityException {
        ProcessBuilder keytool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                keyStore(address).toString());
        keytool.command()
                .addAll(List.of(("-genkeypair -keyalg EC -dname CN=test -startdate -2d -ext san=ip:" + address
                                + " -storepass " + PASSWORD + " -J-XX:TieredStopAtLevel=1")
                        .split(" ", -1)));
        ChildJvm.printedBy(keytool.redirectErrorStream(true), dir);

        KeyStore store = KeyStore.getInstance(keyStore(address).toFile(), PASSWORD.toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        TrustManagerFactory trusted = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trusted.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys.getKeyManagers(), trusted.getTrustManagers(), null);
        return context;
    }

    private static Path keyStore(String address) {
        return dir.resolve(address + ".p12");
    }

    @BeforeEach
    void start() throws IOException {
        server = new WebServer(tls.getServerSocketFactory());
        server.files.put("/a.log", TEXT);
        HttpsURLConnection.setDefaultSSLSocketFactory(tls.getSocketFactory());
    }

    @AfterEach
    void stop() throws IOException {
        HttpsURLConnection.setDefaultSSLSocketFactory(usual);
        server.close();
    }

    private static String withPassword(String url) {
        return url.replace("//", "//ann:secret@");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsThroughRedirectsAndDroppedConnections(boolean ranges) {
        server.ranges = ranges;
        server.dropAfter = 150_000;
        server.drops.set(2);
        Bag<String> lines = Text.from(withPassword(server.url("/moved/a.log")))
                .blockSize(200_000)
                .read();
        assertThat(lines.partitions()).isEqualTo(ranges ? 3 : 1);
        assertThat(lines.toList()).isEqualTo(LINES);
        assertThat(server.drops).hasValue(0);
        assertThat(server.requests).allMatch(request -> request.headers().containsKey("authorization"));
    }

    @Test
    void anUntrustedCertificateFailsAtTheFirstAttempt() {
        HttpsURLConnection.setDefaultSSLSocketFactory(usual);
        assertThatThrownBy(() -> Text.read(withPassword(server.url("/a.log"))))
                .isInstanceOf(HoldallException.class)
                .hasMessageContainingAll(
                        server.url("/a.log"), "certificate is not accepted", "javax.net.ssl.trustStore")
                .hasMessageNotContaining("secret");
        assertThat(server.connections).hasValue(1);
        assertThat(server.requests).isEmpty();
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            System.out.println(Text.read(args[0]).count());
        }
    }

    @Test
    void theTrustStoreThatTheMessageSuggestsWorks() throws Exception {
        List<String> options = List.of(
                "-XX:TieredStopAtLevel=1",
                "-Djavax.net.ssl.trustStore=" + keyStore("127.0.0.1"),
                "-Djavax.net.ssl.trustStorePassword=" + PASSWORD);
        assertThat(ChildJvm.printedBy(ChildJvm.of(options, Child.class, server.url("/a.log")), dir))
                .containsExactly("30000");
    }

    @Test
    void aCertificateForAnotherHostFailsAtTheFirstAttempt() throws Exception {
        SSLContext other = selfSigned("127.0.0.2");
        HttpsURLConnection.setDefaultSSLSocketFactory(other.getSocketFactory());
        try (WebServer misnamed = new WebServer(other.getServerSocketFactory())) {
            assertThatThrownBy(() -> Text.read(misnamed.url("/a.log")))
                    .hasMessageContaining("certificate is not accepted");
            assertThat(misnamed.connections).hasValue(1);
            assertThat(misnamed.requests).isEmpty();
        }
    }

    @Test
    void aRedirectToHttpIsNotFollowed() throws IOException {
        try (WebServer plain = new WebServer()) {
            Bag<String> lines = Text.read(withPassword(server.url("/a.log")));
            server.redirects.put("/a.log", plain.url("/a.log?key=secret"));
            assertThatThrownBy(lines::count).hasMessageContaining("redirects from https to http");
            assertThatThrownBy(() -> Text.read(withPassword(server.url("/a.log"))))
                    .hasMessageContaining("redirects from https to http")
                    .hasMessageNotContaining("secret");
            assertThat(plain.connections).hasValue(0);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPasswordDoesNotFollowARedirectToAnotherServer(boolean startsEncrypted) throws IOException {
        try (WebServer first = startsEncrypted ? new WebServer(tls.getServerSocketFactory()) : new WebServer()) {
            first.redirects.put("/a.log", server.url("/a.log"));
            assertThat(Text.read(withPassword(first.url("/a.log"))).count()).isEqualTo(LINES.size());
            assertThat(first.requests).allMatch(request -> request.headers().containsKey("authorization"));
            assertThat(server.requests).noneMatch(request -> request.headers().containsKey("authorization"));
        }
    }
}
