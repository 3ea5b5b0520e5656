package dev.holdall.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.log              | a.log
            .                  | a.log b.txt d/c.log d/e/f.log
            d/                 | d/c.log d/e/f.log
            *.log              | a.log
            */*.log            | d/c.log
            **                 | a.log b.txt d/c.log d/e/f.log
            **/*.log           | a.log d/c.log d/e/f.log
            **.log             | a.log d/c.log d/e/f.log
            d/**/f.log         | d/e/f.log
            **/**/*.log        | a.log d/c.log d/e/f.log
            {b.txt,d/{c,x}.log} | b.txt d/c.log
            {a,*}.log          | a.log
            ?.[a-m]o[!x]       | a.log
            *o*                | a.log
            _SUCCESS           | _SUCCESS
            .*.log             | .h.log
            _tmp/*             | _tmp/g.log
            d//./../a.*        | a.log
            """)
    void aPatternGivesItsFilesOnce(String pattern, String expected) throws IOException {
        create("a.log", "b.txt", "d/c.log", "d/e/f.log", ".h.log", "_SUCCESS", "_tmp/g.log", "d/.git/i.log");

        assertThat(read(pattern)).containsExactly(expected.split(" ", -1));
    }

    @Test
    void digitsAreComparedAsNumbers() throws IOException {
        List<String> names = List.of("p-01", "p-1", "p-2", "p-2.1", "p-10", "p-" + "9".repeat(30), "q/1", "q/12");
        create(names.toArray(String[]::new));

        assertThat(read("")).isEqualTo(names);
    }

    @Test
    void aNameThatExistsIsNoPattern() throws IOException {
        create("r[1].log", "r1.log", "{a,b}/x.log", "a/y.log", "run [2024-01] a.log", "[ab]/z.log");

        assertThat(read("r[1].log")).containsExactly("r[1].log");
        assertThat(read("{a,b}/*.{log,txt}")).containsExactly("{a,b}/x.log");
        assertThat(read("[ab]/*")).containsExactly("[ab]/z.log");
        assertThat(read("run [2024-01]*")).containsExactly("run [2024-01] a.log");
    }

    @Test
    void manyStarsDoNotMultiplyTheTime() throws IOException {
        create("a".repeat(200), "a".repeat(199) + "b");

        assertThat(read("*a".repeat(30) + "*b")).hasSize(1);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileThatIsReachedTwiceIsReadOnce() throws IOException {
        create("d/app-1.log");
        Files.createSymbolicLink(folder.resolve("d/current.log"), Path.of("app-1.log"));
        Files.createSymbolicLink(folder.resolve("d/loop"), folder);
        Files.createSymbolicLink(folder.resolve("e"), Path.of("d"));

        assertThat(Text.from(List.of(folder + "/**", folder + "/d/../d/*.log"))
                        .read()
                        .count())
                .isEqualTo(1);
        Files.createSymbolicLink(folder.resolve("d/old.log"), Path.of("gone"));
        assertThatThrownBy(() -> read("d")).hasMessageContainingAll("old.log", "broken link");
    }

    @Test
    void aUriIsDecoded() throws IOException {
        create("a b+c/100%.log");
        Path file = folder.resolve("a b+c/100%.log");

        for (String uri : List.of(file.toUri().toString(), "file:" + file, folder.toUri() + "a%20b+c/*.log")) {
            assertThat(Text.read(uri).count()).as(uri).isEqualTo(1);
        }
        assertThatThrownBy(() -> Text.read("s3://bucket/a")).hasMessageContaining("holdall-s3");
        assertThatThrownBy(() ->
                        Text.from(Path.of("https://ann:secret@127.0.0.1/a.log")).read())
                .hasMessageContaining("https://, with both slashes")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> Text.read("hdfs:/logs")).hasMessageContaining("hdfs://, with both slashes");
        assertThatThrownBy(() -> Bag.of("a").write(Text.to("s3:/bucket/a"))).hasMessageContaining("both slashes");
    }

    @Test
    void noMatchIsAnErrorThatNamesThePattern() throws IOException {
        create("a.log", "empty/.keep");

        for (String pattern : List.of("b.log", "*.txt", "empty", "a.log/x", "a.log/*", "none/**", "[z-a]")) {
            assertThatThrownBy(() -> read(pattern))
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContaining("No files match " + folder + "/" + pattern);
        }
        assertThatThrownBy(() -> Text.read("")).hasMessageContaining("empty path");
        assertThatThrownBy(() -> Text.from(List.of(folder + "/a.log", "typo")).read())
                .hasMessageContaining("typo");
    }

    @Test
    void aPathOfAnotherFileSystemIsRefused() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            assertThatThrownBy(() -> Text.from(zip.getPath("/a.log"))).hasMessageContaining("default file system");
        }
    }

    @Test
    void smallFilesArePackedAndLargeOnesCut() throws IOException {
        List<String> names = IntStream.range(0, 1500).mapToObj(i -> "f" + i).toList();
        create(names.toArray(String[]::new));
        Files.writeString(folder.resolve("f5.empty"), "");
        Bag<String> all = Text.from(folder).read();

        assertThat(all.partitions()).isEqualTo(2);
        assertThat(all.toList()).isEqualTo(names);
        assertThat(Text.read(folder + "/*.empty").count()).isZero();
        assertThat(Text.from(folder.resolve("f1000")).blockSize(2).read().partitions())
                .isEqualTo(3);
    }

    private List<String> read(String pattern) {
        return Text.read(folder + "/" + pattern).toList();
    }

    /** Each file holds its own name. */
    private void create(String... names) throws IOException {
        for (String name : names) {
            Folders.put(folder.resolve(name), name);
        }
    }
}
