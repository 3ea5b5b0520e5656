package dev.holdall.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.compression.Compression;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.text.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TarTest {
    private record Link(byte kind, String target) {}

    @TempDir
    Path dir;

    /** Names and contents by turns. */
    static byte[] tar(Object... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream out = new TarArchiveOutputStream(bytes, "UTF-8")) {
            out.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (int i = 0; i < entries.length; i += 2) {
                String name = (String) entries[i];
                Object content = entries[i + 1];
                TarArchiveEntry entry = content instanceof Link link
                        ? new TarArchiveEntry(name, link.kind)
                        : new TarArchiveEntry(name, true);
                byte[] data = content instanceof String text
                        ? text.getBytes(UTF_8)
                        : content instanceof byte[] raw ? raw : new byte[0];
                if (content instanceof Link link) {
                    entry.setLinkName(link.target);
                }
                entry.setSize(data.length);
                out.putArchiveEntry(entry);
                out.write(data);
                out.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    static byte[] gzip(byte[] plain) throws IOException {
        return Compression.GZIP.compressSmall(plain);
    }

    private String write(String name, byte[] tar) throws IOException {
        return Files.write(dir.resolve(name), Compression.of(name).compressSmall(tar))
                .toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {".tar", ".tar.gz", ".tar.zst", ".tar.bz2", ".tar.xz"})
    void eachEntryIsAFileOfItsOwnAtEveryBlockSize(String extension) throws IOException {
        String deep = "é".repeat(120) + "/z.log";
        String archive = write(
                "bundle" + extension,
                tar(
                        "./var/",
                        "",
                        "./var/b.log",
                        "replaced",
                        deep,
                        "z",
                        "./var/a.log.gz",
                        gzip("a1\na2\n".getBytes(UTF_8)),
                        "./var/._b.log",
                        "hidden",
                        "./var/empty.log",
                        "",
                        "./var/b.log",
                        "b1\r\nb2",
                        "notes.txt",
                        "n"));

        for (int size : new int[] {1, 2, 3, 7, 64, 1 << 20}) {
            assertThat(Text.from(archive + "!/**/*.log*")
                            .blockSize(size)
                            .read()
                            .located()
                            .map(line ->
                                    line.file().substring(archive.length()) + ":" + line.line() + ":" + line.value())
                            .toList())
                    .containsExactly(
                            "!/var/a.log.gz:1:a1",
                            "!/var/a.log.gz:2:a2",
                            "!/var/b.log:1:b1",
                            "!/var/b.log:2:b2",
                            "!/" + deep + ":1:z");
        }
        assertThat(Text.read(archive).toList()).containsExactly("n", "a1", "a2", "b1", "b2", "z");
        assertThatThrownBy(() -> Text.read(archive + "!/*.json")).hasMessageContaining("No entries match");
    }

    @Test
    void aFormatReadsItsOwnEntries() throws IOException {
        record Row(int a, int b) {}
        String archive = write("rows.tar.gz", tar("2.csv", "b,a\n4,3\n", "README", "text", "1.csv", "a,b\n1,2\n"));

        assertThat(Csv.read(archive, Row.class).toList()).containsExactly(new Row(1, 2), new Row(3, 4));
    }

    @Test
    void largeEntriesAreReadInAnyOrderAgainAndInAnotherJvm() throws Exception {
        List<Object> entries = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int file = 0; file < 6; file++) {
            List<String> lines = IntStream.range(50_000 * file, 50_000 * (file + 1))
                    .mapToObj(i -> "line " + i)
                    .toList();
            expected.addAll(lines);
            entries.addAll(0, List.of(file + ".log", String.join("\n", lines), file + ".bin", new byte[70_000]));
        }
        Bag<String> lines = Text.from(write("big.tar.zst", tar(entries.toArray())) + "!/*.log")
                .blockSize(1 << 20)
                .read();

        ByteArrayOutputStream plan = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(plan)) {
            out.writeObject(Bags.plan(lines));
        }
        Plan<?> copy = (Plan<?>) new ObjectInputStream(new ByteArrayInputStream(plan.toByteArray())).readObject();
        assertThat(Bags.of(copy).take(1)).isEqualTo(List.of("line 0"));
        assertThat(lines.toList()).isEqualTo(expected);
        assertThat(lines.count()).isEqualTo(expected.size());
    }

    @Test
    void moreArchivesThanAreKeptCanBeReadAgain() throws IOException {
        List<String> expected = IntStream.range(0, 20 + Runtime.getRuntime().availableProcessors())
                .mapToObj(Integer::toString)
                .toList();
        for (String name : expected) {
            write(name + ".tar.gz", tar("a.log", name));
        }
        Bag<String> lines = Text.read(dir.toString());

        assertThat(lines.toList()).isEqualTo(expected);
        assertThat(lines.toList()).isEqualTo(expected);
    }

    @Test
    void theFoldersOfAnIncrementalArchiveArePassed() throws IOException {
        // From GNU tar -g: d/a.log, b.log in a folder with a long name, and enough empty files for a listing of two
        // records.
        byte[] written = Base64.getMimeDecoder().decode("""
                H4sIAAAAAAACA+2aTW6DMBBGve4pOAH24B+2XWTJBbIkihpVrYKUpvePw6IKQQ2LCtPg9zZYgDRCMG8+JO+1mh0Tqb3vj5H7o1gj
                SrwVH6yzId4nVUQVG5WA769zeyoKdeq686P7pq7fc/tAt+t/xrYtP7uD2rwlRW3T1pP+IRMXrZYoapco6pYo6vui8DdKXerXpjse
                mvfjx4z+D8795n8jofpZ9+dFgon+b57Z/0/CXqftWk3LZff+J/JfFIAZ5j8bV+S/NPlvxxjNu//b2T+Aqflv4rAf/v9ZEVGFof9n
                p32hB8j/S+f/MM7/gfy/xvwvxI0s8//j+T/O/9f/f+Y//sf/6/J/hf/xP/7H//g/S/9b/I//8T/+x/9Z+t/hf/yP//E//s/S/+za
                w//4H/8P/V+P/V/j/zX6X7PfDP9P7f+6+t/h/xTs2P8FAAAAAAAAAAAAAACwKi7FvqRIAFAAAA==
                """);
        Path archive = Files.write(dir.resolve("level0.tar.gz"), written);

        assertThat(Text.read(archive.toString()).toList()).containsExactly("a", "b");
    }

    @Test
    void aNameIsNeverAPath() throws IOException {
        Path inner = Files.createDirectory(dir.resolve("in"));
        String archive = write("in/a.tar.gz", tar("../up.log", "up", dir + "/absolute.log", "absolute"));

        assertThat(Text.read(archive).toList()).containsExactlyInAnyOrder("up", "absolute");
        try (var all = Files.walk(dir)) {
            assertThat(all).containsExactlyInAnyOrder(dir, inner, Path.of(archive));
        }
    }

    @Test
    void aLinkStandsForAnEntryAndNeverForAFileOutside() throws IOException {
        Path outside = Files.writeString(dir.resolve("outside"), "private");
        String archive = write(
                "links.tar.gz",
                tar(
                        "logs/app.log", "a",
                        "logs/current", new Link(TarConstants.LF_SYMLINK, "../logs/app.log"),
                        "logs/hard", new Link(TarConstants.LF_LINK, "logs/app.log"),
                        "logs/self", new Link(TarConstants.LF_SYMLINK, "../logs"),
                        "out", new Link(TarConstants.LF_SYMLINK, outside.toString())));

        assertThatThrownBy(() -> Text.read(archive))
                .hasMessageContaining("out is a link to something outside")
                .hasMessageContaining("pattern after !/");
        assertThat(Text.read(archive + "!/logs").toList()).containsExactly("a");
        assertThat(Text.read(archive + "!/logs/current").toList()).containsExactly("a");
    }

    @Test
    void aCutJoinedOrDamagedArchiveNeverLooksComplete() throws IOException {
        byte[] whole = tar("a.log", "a".repeat(600), "b.log", "b");
        List<byte[]> broken = new ArrayList<>();
        for (int length = 0; length < 6 * 512; length += 128) {
            broken.add(Arrays.copyOf(whole, length));
        }
        byte[] joined = Arrays.copyOf(whole, 2 * whole.length);
        System.arraycopy(whole, 0, joined, whole.length, whole.length);
        byte[] renamed = whole.clone();
        renamed[3] = 'x';
        byte[] compressed = gzip(whole);
        broken.addAll(List.of(
                joined,
                renamed,
                Arrays.copyOf(compressed, compressed.length - 1),
                "text\n".repeat(500).getBytes(UTF_8)));

        for (byte[] bytes : broken) {
            String archive = write("broken.tar", bytes);
            assertThatThrownBy(() -> Text.from(archive).skipBadRecords().read().count(), "%d bytes", bytes.length)
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContaining("broken.tar");
        }
    }

    @Test
    void anArchiveThatWasReplacedIsAnError() throws IOException {
        Bag<String> lines = Text.read(write("a.tar.gz", tar("a.log", "old")));
        write("a.tar.gz", tar("a.log", "new content"));

        assertThatThrownBy(lines::count).hasMessageContaining("since the bag was made");
    }

    @Test
    void aPatternMayNameEntriesAsTarListsThem() throws IOException {
        String archive = write("bundle.tar", tar("./var/", "", "./var/a.log", "a", "/etc/b.log", "b"));

        for (String pattern : new String[] {"./var/a.log", "./var/*.log", "./var/", "var/", "/var/a.log"}) {
            assertThat(Text.read(archive + "!/" + pattern).toList()).as(pattern).containsExactly("a");
        }
        assertThat(Text.read(archive + "!//etc/b.log").toList()).containsExactly("b");
        assertThat(Text.read(archive + "!/./").toList()).containsExactly("b", "a");
    }
}
