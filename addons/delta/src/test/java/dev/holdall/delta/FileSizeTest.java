package dev.holdall.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.internal.files.Storages;
import dev.holdall.io.Checkpoint;
import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSizeTest {
    @RegisterExtension
    static final LocalS3 SERVER = new LocalS3();

    @TempDir
    Path folder;

    /** Does not compress. */
    private static String noise(long seed, int length) {
        StringBuilder text = new StringBuilder();
        new Random(seed).ints(length, 0x800, 0xD000).forEach(text::appendCodePoint);
        return text.toString();
    }

    private static List<Long> sizes(List<String> files) throws IOException {
        List<Long> sizes = new ArrayList<>();
        for (String file : files) {
            sizes.add(Storages.of(file).find(file).length());
        }
        return sizes;
    }

    @ParameterizedTest
    @CsvSource({"false,false,500000", "false,true,20000", "true,true,20000"})
    void filesAreFilledToTheLimitAndKeepTheOrder(boolean onS3, boolean partitioned, long limit) throws IOException {
        String table = onS3 ? "s3://bucket/sized" : folder + "/t";
        Table rows = WriteTest.range(0, limit / 2)
                .withColumn("p", ColumnType.INT, row -> 1)
                .withColumn("text", ColumnType.STRING, row -> noise(row.getLong("id"), 8));
        DeltaOutput output = Delta.to(table).maxFileBytes(limit);

        List<Long> sizes =
                sizes(rows.write(partitioned ? output.partitionBy("p") : output).files());

        assertThat(sizes).hasSizeGreaterThan(11).allMatch(size -> size <= limit);
        // The last file from each of the three partitions of the input.
        assertThat(sizes).filteredOn(size -> size < limit / 3 * 2).hasSizeLessThanOrEqualTo(3);
        List<Long> ids = LongStream.range(0, limit / 2).boxed().toList();
        assertThat(Lake.ids(Delta.read(table))).isEqualTo(ids);
        assertThat(KernelReader.rowsOfCopy(table, folder).stream()
                        .map(row -> row.get(0))
                        .toList())
                .isEqualTo(ids);
    }

    record Part(String text) {}

    @SuppressWarnings("ArrayRecordComponent") // compared member by member
    record Mixed(long id, byte[] bytes, List<Part> parts, Map<String, String> map, List<Long> numbers) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aRunOfLargeValuesOfAnyTypeStaysWithinTheLimit(int kind) throws IOException {
        Bag<Mixed> rows = Bag.range(0, 1000, 1).map(id -> {
            int size = id / 100 == 7 ? 200 : 0;
            byte[] bytes = new byte[kind == 0 ? 8 * size : 0];
            new Random(id).nextBytes(bytes);
            return new Mixed(
                    id,
                    bytes,
                    kind == 1 ? List.of(new Part(noise(id, 3 * size))) : null,
                    kind == 2 ? Map.of("k", noise(id, 3 * size)) : null,
                    kind == 3 ? new Random(id).longs(size).boxed().toList() : null);
        });
        List<String> files = Table.from(rows, Mixed.class)
                .write(Delta.to(folder).maxFileBytes(30_000))
                .files();

        assertThat(sizes(files)).hasSizeGreaterThan(3).allMatch(size -> size <= 30_000);
        assertThat(Delta.from(folder).read().as(Mixed.class).toList())
                .usingRecursiveComparison()
                .isEqualTo(rows.toList());
    }

    @Test
    void aRowThatExceedsTheLimitGetsAFileOfItsOwnAlsoWhenAdvancing() throws IOException {
        Path log = Files.writeString(folder.resolve("app.log"), "a\nb\nc\n");
        DeltaOutput output = Delta.to(folder.resolve("t")).maxFileBytes(1).append();
        try (Checkpoint done = Checkpoint.open(folder.resolve("state"))) {
            Table parts = Table.from(Text.from(log).since(done).read().map(Part::new), Part.class);
            assertThat(parts.write(output.advancing(done)).files()).hasSize(3);
        }
        assertThat(Lake.rows(Delta.from(folder.resolve("t")).read())).hasToString("[[a], [b], [c]]");
        assertThatThrownBy(() -> output.maxFileBytes(0)).hasMessageContaining("at least 1");
    }
}
