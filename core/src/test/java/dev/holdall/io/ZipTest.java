package dev.holdall.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.Gzip;
import dev.holdall.Located;
import dev.holdall.RoundTripEngine;
import dev.holdall.engine.HoldallException;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.Bags;
import dev.holdall.spi.format.FileSet;
import dev.holdall.spi.format.Line;
import dev.holdall.spi.format.LineFormat;
import dev.holdall.spi.format.LineParser;
import dev.holdall.spi.format.ReadOptions;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZipTest {
    @TempDir
    Path folder;

    @Test
    void eachEntryIsAFileOfItsOwn() throws IOException {
        Path zip = zip(
                "logs/", "",
                "logs/10.log", "\ufeffc\nd",
                "logs/2.log", "a\r\nb",
                "logs/empty.log", "",
                "logs/.DS_Store", "junk",
                "__MACOSX/logs/._2.log", "junk");
        Bag<String> bag = Text.from(zip).blockSize(1).read();

        assertThat(bag.located().on(new RoundTripEngine()).toList())
                .containsExactly(
                        new Located<>("a", zip + "!/logs/2.log", 1),
                        new Located<>("b", zip + "!/logs/2.log", 2),
                        new Located<>("c", zip + "!/logs/10.log", 1),
                        new Located<>("d", zip + "!/logs/10.log", 2));
        assertThat(bag.explain()).contains("3 files", "leaves out " + zip + "!/logs/.DS_Store");
    }

    @Test
    void aFormatReadsItsOwnEntriesAndNamesTheOthers() throws IOException {
        Path zip = zip("readme.html", "<p>", "README.txt", "Hello", "On_Time.CSV", "a", "more.txt", "b");

        assertThat(readOwn(zip).toList()).containsExactly("a", "b");
        assertThat(readOwn(zip).explain()).contains("!/readme.html", "!/README.txt");
        assertThat(Text.from(zip).read().count()).isEqualTo(4);
        assertThat(readOwn(zip("part-0", "x", "part-1", "y")).toList()).containsExactly("x", "y");
    }

    @Test
    void anEntryThatMayBeDataIsNotLeftOut() throws IOException {
        Path zip = zip("2024/jan.csv", "a", "feb.log", "b", "mar", "c", "_src=web/apr.csv", "d");

        assertThatThrownBy(() -> readOwn(zip))
                .hasMessageContainingAll("feb.log, which may be data", zip + "!/**/*.csv,", zip + "!/**");
        assertThat(Text.read(zip + "!/**/*.csv").toList()).containsExactlyInAnyOrder("a", "d");
        assertThat(Text.read(zip + "!/**").toList()).containsExactlyInAnyOrder("a", "b", "c", "d");
        assertThatThrownBy(() -> readOwn(zip("jan.csv", "a", "mar", "c"))).hasMessageContaining("mar, which may be");
        assertThat(readOwn(zip("jan.csv", "a", "LICENSE", "b", "map.png", "c")).toList())
                .containsExactly("a");
    }

    @Test
    void aFolderThatHasAnEntryOfItsOwnChoosesThoseBelowIt() throws IOException {
        Path zip = zip("a.csv", "1", "ml/", "", "ml/b.csv", "2");

        assertThat(Text.read(zip + "!/ml/").toList()).containsExactly("2");
        assertThat(Text.read(zip + "!/").toList()).containsExactly("1", "2");
    }

    @Test
    void aPatternChoosesEntries() throws IOException {
        Path zip = zip("a.csv", "1", "ml/b.csv", "2", "ml/c[1].txt", "3", "ml/.d.csv", "4");

        assertThat(Text.read(zip + "!/*.csv").toList()).containsExactly("1");
        assertThat(Text.read(folder + "/*.ZIP!/**/*.csv").toList()).containsExactly("1", "2");
        assertThat(Text.read(zip + "!/ml").toList()).containsExactly("2", "3");
        assertThat(Text.read(zip + "!/ml/c[1].txt").toList()).containsExactly("3");
        assertThat(Text.read(zip + "!/{a,ml/b}.csv").toList()).containsExactly("1", "2");
        assertThat(Text.from(List.of(zip + "!/a.csv", zip.toString())).read().count())
                .isEqualTo(3);
        assertThatThrownBy(() -> Text.read(zip + "!/b.csv")).hasMessage("No entries match " + zip + "!/b.csv");
    }

    @ParameterizedTest
    @ValueSource(ints = {ZipEntry.STORED, ZipEntry.DEFLATED})
    void readsZip64RepeatedNamesAndPackedEntries(int method) throws IOException {
        List<String> lines =
                IntStream.range(0, 50_000).mapToObj(i -> "line " + i).toList();
        byte[] gzip = Gzip.of(String.join("\n", lines).getBytes(UTF_8));
        Path zip = folder.resolve("wide.zip");
        try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(zip)) {
            out.setUseZip64(Zip64Mode.Always);
            out.setMethod(method);
            out.setComment("PK\5\6 and more than eighteen bytes after it");
            for (int i = 0; i < 2; i++) {
                out.putArchiveEntry(new ZipArchiveEntry("caf\u00e9.log.gz"));
                out.write(gzip);
                out.closeArchiveEntry();
            }
        }

        List<String> read = Text.from(zip).read().toList();
        assertThat(read.subList(0, lines.size())).isEqualTo(lines);
        assertThat(read.subList(lines.size(), read.size())).isEqualTo(lines);
    }

    @Test
    void aCutOrDamagedArchiveNeverLooksComplete() throws IOException {
        Path zip = zip("a.csv", "one\ntwo\n", "b.csv", "three\n", "readme.html", "<p>");
        byte[] whole = Files.readAllBytes(zip);

        for (int at = 0; at < whole.length; at++) {
            Files.write(zip, Arrays.copyOf(whole, at));
            assertThatThrownBy(() -> readOwn(zip).count())
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContainingAll(zip.toString(), "truncated");
            for (int bits : List.of(0x01, 0xA0)) {
                byte[] damaged = whole.clone();
                damaged[at] ^= (byte) bits;
                Files.write(zip, damaged);
                try {
                    assertThat(readOwn(zip).toList()).as("byte %d", at).containsExactly("one", "two", "three");
                } catch (HoldallException refused) {
                    assertThat(refused).hasMessageContaining(zip.toString());
                }
            }
        }
    }

    @Test
    void anArchiveWithNothingToReadIsAnError() throws IOException {
        Path zip = zip(".hidden", "x");

        assertThatThrownBy(() -> Text.from(zip).read()).hasMessageContainingAll(zip.toString(), "hidden");
    }

    private static Bag<String> readOwn(Path zip) {
        FileSet files = FileSet.list(ReadOptions.of(zip), true, List.of("csv", "txt"), null);
        return Bags.of(new Plan.Read<>("read", files.source(new Lines())));
    }

    private Path zip(String... namesAndTexts) throws IOException {
        Path zip = folder.resolve("data.ZIP");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                out.putNextEntry(new ZipEntry(namesAndTexts[i]));
                out.write(namesAndTexts[i + 1].getBytes(UTF_8));
            }
        }
        return zip;
    }

    private static final class Lines extends LineFormat<String> {
        Lines() {
            super(false);
        }

        @Override
        protected LineParser<String> newParser() {
            return Line::text;
        }

        @Override
        public List<String> details() {
            return List.of();
        }
    }
}
