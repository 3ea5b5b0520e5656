package dev.holdall.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.text.LogFiles.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The formats that need no layout: the usual one with what servers add to it, and those of AWS. */
class AccessFormatsTest {
    private static final Instant TIME = Instant.parse("2024-03-01T10:00:00Z");

    record Balanced(
            Instant time,
            String host,
            int clientPort,
            String target,
            Duration targetProcessingTime,
            Integer status,
            long bytes,
            String path,
            String userAgent,
            String sslProtocol) {}

    @TempDir
    Path folder;

    private <T> Outcome<T> read(String text, String format, Class<T> type) throws IOException {
        return LogFiles.read(
                folder, text, AccessLog::from, reader -> reader.format(format).read(type));
    }

    @Test
    void aVirtualHostAndUnquotedAddresses() throws IOException {
        record Hit(String virtualHost, Integer port, String host, String user, String userAgent, String forwardedFor) {}
        String hit = " [01/Mar/2024:10:00:00 +0000] \"GET / HTTP/1.1\" 200 5 \"-\" \"curl\"";
        String text = String.join(
                "\n",
                "example.org:443 192.0.2.1 - -" + hit,
                "2001:db8::1 - -" + hit,
                "example.org:80 ::1 - ann" + hit,
                "192.0.2.1, 10.0.0.1 - -" + hit,
                "example.org:80 192.0.2.1, 10.0.0.1, ::1 - -" + hit,
                "10.0.0.2 - -" + hit + " 192.0.2.1, 10.0.0.1",
                "10.0.0.2 - ann" + hit + " -",
                "192.0.2.1:5000 - ann" + hit,
                "10.0.0.2 - -" + hit + " 0.003",
                "192.0.2.1,10.0.0.1 - -" + hit,
                "2001:db8::1,192.0.2.1, 10.0.0.1 - ann" + hit,
                "fe80::1%eth0 - -" + hit + " 192.0.2.1,10.0.0.1");

        Outcome<Hit> read = LogFiles.read(folder, text, AccessLog::from, reader -> reader.read(Hit.class));

        assertThat(read.records())
                .containsExactly(
                        new Hit("example.org", 443, "192.0.2.1", null, "curl", null),
                        new Hit(null, null, "2001:db8::1", null, "curl", null),
                        new Hit("example.org", 80, "::1", "ann", "curl", null),
                        new Hit(null, null, "192.0.2.1", null, "curl", "192.0.2.1, 10.0.0.1"),
                        new Hit("example.org", 80, "192.0.2.1", null, "curl", "192.0.2.1, 10.0.0.1, ::1"),
                        new Hit(null, null, "10.0.0.2", null, "curl", "192.0.2.1, 10.0.0.1"),
                        new Hit(null, null, "10.0.0.2", "ann", "curl", null),
                        new Hit(null, null, "192.0.2.1:5000", "ann", "curl", null),
                        new Hit(null, null, "192.0.2.1", null, "curl", "192.0.2.1,10.0.0.1"),
                        new Hit(null, null, "2001:db8::1", "ann", "curl", "2001:db8::1,192.0.2.1, 10.0.0.1"),
                        new Hit(null, null, "fe80::1%eth0", null, "curl", "192.0.2.1,10.0.0.1"));
        assertThat(read.badLines()).containsExactly(9L);
    }

    @Test
    void anApplicationLoadBalancer() throws IOException {
        record Late(String url, String traceId, String targetPortList, String connTraceId) {}
        String old =
                "h2 2024-03-01T10:00:00.000000Z app/shop/1 192.0.2.1:4000 10.0.0.1:80 0.001 0.250 0.000 200 200 34 366"
                        + " \"GET https://example.org:443/a?b=/c HTTP/2.0\" \"a \\x22b\\x22 c\" AES TLSv1.3 arn:aws:x \"Root=1-2\"";
        String rest =
                " \"example.org\" \"-\" 0 2024-03-01T10:00:00.000000Z \"forward\" \"-\" \"-\" \"10.0.0.1:80 10.0.0.2:80\""
                        + " \"200 200\" \"-\" \"-\" TID_1 \"-\" \"-\" \"-\" later \"and more\"";
        String unserved = "http 2024-03-01T10:00:00.000000Z app/shop/1 2001:db8::1:4000 - -1 -1 -1 400 - 0 0"
                + " \"- http://example.org:80- -\" \"-\" - - - \"-\"";
        String text = String.join("\n", old, old + rest, unserved, old.substring(0, 150), old.replace(" 366", " x"));

        Outcome<Balanced> read = read(text, "aws-alb", Balanced.class);

        Balanced served = new Balanced(
                TIME,
                "192.0.2.1",
                4000,
                "10.0.0.1:80",
                Duration.ofMillis(250),
                200,
                366,
                "/a?b=/c",
                "a \"b\" c",
                "TLSv1.3");
        assertThat(read.records())
                .containsExactly(
                        served, served, new Balanced(TIME, "2001:db8::1", 4000, null, null, 400, 0, null, null, null));
        assertThat(read.badLines()).containsExactly(4L, 5L);
        assertThat(read(old + rest + "\n" + old, "aws-alb", Late.class).records())
                .containsExactly(
                        new Late("https://example.org:443/a?b=/c", "Root=1-2", "10.0.0.1:80 10.0.0.2:80", "TID_1"),
                        new Late("https://example.org:443/a?b=/c", "Root=1-2", null, null));
    }

    @Test
    void aClassicLoadBalancer() throws IOException {
        String start = "2024-03-01T10:00:00.000000Z shop 192.0.2.1:4000 10.0.0.1:80 0.000073 0.001000 0.000057 ";
        String text = start + "200 200 0 29 \"GET http://example.org:80/ HTTP/1.1\" \"a \"b\" c\" AES TLSv1.2\n" + start
                + "- - 82 305 \"- - - \" \"-\" - -\n";
        Duration took = Duration.ofMillis(1);

        assertThat(read(text, "aws-elb", Balanced.class).records())
                .containsExactly(
                        new Balanced(
                                TIME, "192.0.2.1", 4000, "10.0.0.1:80", took, 200, 29, "/", "a \"b\" c", "TLSv1.2"),
                        new Balanced(TIME, "192.0.2.1", 4000, "10.0.0.1:80", took, null, 305, null, null, null));
    }

    @Test
    void anS3Bucket() throws IOException {
        record Access(
                Instant time,
                String key,
                String path,
                Integer status,
                Long totalTime,
                String userAgent,
                String tlsVersion) {}
        String start = "79a5 photos [01/Mar/2024:10:00:00 +0000] ";
        String text =
                start + "192.0.2.3 arn:aws:iam::1:user/ann R1 REST.GET.OBJECT a%20b.jpg \"GET /a%20b.jpg HTTP/1.1\""
                        + " 200 - 113 113 7 6 \"-\" \"\"sdk\" 1.0\" - id= SigV4 AES AuthHeader s3.example.org TLSv1.3 - Yes later\n"
                        + start + "- AmazonS3 R2 S3.EXPIRE.OBJECT old.jpg \"-\" - - - 9 - - \"-\" \"-\" v1\n"
                        + start
                        + "192.0.2.3 - R3 REST.COPY.OBJECT_GET c.jpg - 200 - - 9 - - - - - id= SigV4 AES AuthHeader s3 TLSv1.2\n"
                        + start + "192.0.2.3 - R4\n";

        assertThat(read(text, "aws-s3", Access.class))
                .isEqualTo(new Outcome<>(
                        List.of(
                                new Access(TIME, "a%20b.jpg", "/a%20b.jpg", 200, 7L, "\"sdk\" 1.0", "TLSv1.3"),
                                new Access(TIME, "old.jpg", null, null, null, null, null),
                                new Access(TIME, "c.jpg", null, 200, null, null, "TLSv1.2")),
                        List.of(4L)));
    }
}
