package dev.holdall.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.io.Checkpoint;
import dev.holdall.io.Storage;
import dev.holdall.json.Json;
import dev.holdall.local.LocalEngine;
import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.spi.format.Bags;
import dev.holdall.spi.storage.StoredFile;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class S3JobsTest {
    @RegisterExtension
    static final LocalS3 SERVER = new LocalS3();

    private static final Bag<String> LINES = Bag.range(0, 20_000, 3).map(i -> "línea " + i);

    private final Storage s3 = S3.builder()
            .endpoint(SERVER.endpoint())
            .credentials(LocalS3.KEY, LocalS3.SECRET)
            .build();

    @ParameterizedTest
    @ValueSource(strings = {"one.txt", "one.txt.gz", "parts/*.txt", "packed/*.txt.zst"})
    void textGoesOutAndIn(String name) {
        String path = "s3://bucket/text/" + name;
        assertThat(LINES.write(Text.to(path).storage(s3)).records()).isEqualTo(20_000);
        assertThat(Text.from(path).storage(s3).blockSize(50_000).read().toList())
                .isEqualTo(LINES.toList());
    }

    record Note(long id, String text) {}

    @Test
    void jsonAndCsvGoOutAndIn() {
        Bag<Note> notes = Bag.range(0, 3000, 2).map(i -> new Note(i, "a, \"b\"\n" + i));
        notes.write(Json.to("s3://bucket/notes/*.json"));
        notes.write(Csv.to("s3://bucket/notes/all.csv", Note.class));

        assertThat(Json.from("s3://bucket/notes/*.json")
                        .blockSize(20_000)
                        .read(Note.class)
                        .toList())
                .isEqualTo(notes.toList());
        assertThat(Csv.from("s3://bucket/notes/all.csv")
                        .blockSize(20_000)
                        .read()
                        .as(Note.class)
                        .toList())
                .isEqualTo(notes.toList());
    }

    @Test
    void aBadRecordHasItsObjectAndLine() {
        String path = SERVER.put("bad.json", ("{\"id\":1}\n".repeat(999) + "oops\n").getBytes(UTF_8));
        assertThatThrownBy(Json.from(path).blockSize(3000).read(Note.class)::toList)
                .hasMessageContaining(path + ", line 1000");
    }

    @Test
    void outputByKeyReplacesTheOldOne() {
        String path = "s3://bucket/keyed/k={}/*.txt";
        Bag.of("a/b", "c d", "old").write(Text.to(path), line -> line);
        assertThatThrownBy(() -> Bag.of("x").write(Text.to(path), line -> line)).hasMessageContaining("replaceKeys()");
        assertThatThrownBy(() -> Bag.of("x").write(Text.to(path).overwrite(), line -> line))
                .hasMessageContainingAll("replaceKeys()", "replaceAll()");
        Bag.of("old again", "x").write(Text.to(path).replaceKeys(), line -> line.replace(" again", ""));
        assertThat(Text.read("s3://bucket/keyed/**.txt").toList()).containsExactly("a/b", "c d", "old again", "x");
        Bag.of("a/b", "c d").write(Text.to(path).replaceAll(), line -> line);
        assertThat(Text.read("s3://bucket/keyed/**.txt").toList()).containsExactly("a/b", "c d");
    }

    @Test
    void appendsAddToAnOutputBySeveralKeys() {
        for (String night : List.of("1", "2")) {
            Bag.of("a" + night, "b" + night)
                    .write(
                            Text.to("s3://bucket/grown/k={}/j={}/*.txt.gz")
                                    .append()
                                    .maxFileBytes(1000),
                            line -> line.substring(0, 1),
                            line -> "x");
        }
        assertThat(Text.read("s3://bucket/grown").toList()).containsExactly("a1", "a2", "b1", "b2");
    }

    @Test
    void aCheckpointTakesEachObjectOnce(@TempDir Path folder) {
        for (String name : List.of("a.txt", "b.txt.gz", "b.txt.gz", "c.txt")) {
            Bag.of(name.substring(0, 1))
                    .write(Text.to("s3://bucket/inbox/" + name).overwrite());
            try (Checkpoint done = Checkpoint.open(folder.resolve("done"))) {
                Text.from("s3://bucket/inbox")
                        .since(done)
                        .read()
                        .write(Text.to("s3://bucket/taken/*.txt").append().advancing(done));
            }
        }
        assertThat(Text.read("s3://bucket/taken").toList()).containsExactly("a", "b", "c");
    }

    /** A program that uploads twice its heap, and reads it back. */
    static final class Program {
        public static void main(String[] arguments) {
            Bag.range(0, 100_000, 1).map(i -> "x".repeat(999)).write(Text.to("s3://bucket/program.txt"));
            System.out.print(Text.read("s3://bucket/program.txt").count());
        }

        private Program() {}
    }

    @Test
    void aProgramNeedsLittleMemoryPrintsNothingAndEnds(@TempDir Path folder) throws Exception {
        assertThat(SERVER.run(folder, Program.class, "-Xmx48m")).isEqualTo("100000");
        SERVER.store().removeBlob("bucket", "program.txt");
    }

    @Test
    void aJobSurvivesDroppedConnections() throws IOException {
        LINES.write(Text.to("s3://bucket/dropped.txt").storage(s3));
        try (Relay relay = new Relay(SERVER.endpoint())) {
            Bag<String> bag = Text.from("s3://bucket/dropped.txt")
                    .storage(relay.storage())
                    .blockSize(100_000)
                    .read();
            relay.dropAfter = 30_000;
            assertThat(bag.toList()).isEqualTo(LINES.toList());
            assertThat(relay.dropped).hasValueGreaterThan(5);
        }
    }

    @Test
    void anObjectReplacedInMidJobFailsIt() {
        String path = "s3://bucket/replaced.txt";
        LINES.write(Text.to(path).storage(s3));
        Storage storage = s3;
        Bag<String> bag = Text.from(path).storage(s3).blockSize(5_000).read().map(line -> {
            if (line.equals("línea 0")) {
                // The same length, so only the version tells.
                LINES.map(old -> old.replace('l', 'L'))
                        .write(Text.to(path).storage(storage).overwrite());
            }
            return line;
        });
        try (LocalEngine oneThread = LocalEngine.builder().threads(1).build()) {
            assertThatThrownBy(bag.on(oneThread)::toList)
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContainingAll(path, "replaced");
        }
    }

    @Test
    void aFailedJobLeavesTheOldOutputAndNoUpload() throws IOException {
        String path = "s3://bucket/failed/*.txt";
        Bag.of("old").write(Text.to(path).storage(s3));
        List<StoredFile> before = s3.list("s3://bucket/failed");
        Bag<String> failing = Bag.range(0, 12_000, 1).map(i -> "x".repeat(1000) + 1 / (11_999 - i));

        assertThatThrownBy(() -> failing.write(Text.to(path).storage(s3).overwrite()))
                .hasRootCauseInstanceOf(ArithmeticException.class);
        assertThat(s3.list("s3://bucket/failed")).isEqualTo(before);
        assertThat(SERVER.store().listMultipartUploads("bucket")).isEmpty();
    }

    @Test
    void aPlanIsSerializable() {
        LINES.write(Text.to("s3://bucket/shipped.txt").storage(s3));
        Bag<String> bag = Text.from("s3://bucket/shipped.txt").storage(s3).read();
        assertThat(Bags.of(SerializationUtils.roundtrip(Bags.plan(bag))).count())
                .isEqualTo(20_000);
        assertThat(SerializationUtils.roundtrip(s3)).isEqualTo(s3);
    }

    @Test
    void theSchemeAloneUsesTheSettingsOfTheSdk() {
        LINES.write(Text.to("s3://bucket/plain/*.txt"));
        assertThat(Text.read("s3://bucket/plain").toList()).isEqualTo(LINES.toList());
        assertThat(Text.read("s3a://bucket/plain/*.txt").count()).isEqualTo(20_000);
    }

    @Test
    void theConfiguredEndpointIsResolvedOnce() throws IOException {
        assertThat(Connection.configuredEndpoint())
                .isEqualTo(SERVER.endpoint())
                .isSameAs(Connection.configuredEndpoint());
    }

    @Test
    void aConfiguredEndpointIsAddressedByPath() throws IOException {
        try (Relay relay = new Relay(SERVER.endpoint())) {
            // The SDK does so by itself for an IP address, but would put the bucket before a name.
            String named = "http://localhost:" + relay.endpoint().getPort();
            String before = System.setProperty("aws.endpointUrlS3", named);
            try {
                assertThat(Text.read(SERVER.put("named", new byte[] {'a'})).toList())
                        .containsExactly("a");
            } finally {
                System.setProperty("aws.endpointUrlS3", before);
            }
            assertThat(relay.requests).isNotEmpty().allMatch(request -> request.contains(" /bucket"));
        }
    }
}
