package dev.holdall.spark;

import static dev.holdall.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.WriteResult;
import dev.holdall.avro.Avro;
import dev.holdall.csv.Csv;
import dev.holdall.io.Checkpoint;
import dev.holdall.io.FileOutput;
import dev.holdall.json.Json;
import dev.holdall.parquet.Parquet;
import dev.holdall.table.Table;
import dev.holdall.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GrowingOutputTest {
    private static final long MAX_FILE_BYTES = 10_000;

    @TempDir
    Path folder;

    record Item(long id, String day, String hour, String text) {}

    @ParameterizedTest
    @ValueSource(strings = {"txt", "json.gz", "csv.zst", "avro", "parquet"})
    void eachFormatGrowsAndIsReplacedBySeveralKeysInFilesOfLimitedSize(String format) throws IOException {
        write(format, items(0, 3000), false);
        write(format, items(3000, 6000), false);
        assertThat(read(format)).isEqualTo(items(0, 6000).sortBy(Item::hour).toList());

        Bag<Item> cold = items(0, 6000).filter(item -> item.hour().equals("cold"));
        Bag<Item> hot = items(6000, 9000).filter(item -> item.hour().equals("hot"));
        List<String> files = write(format, hot, true).files();
        assertThat(read(format)).isEqualTo(cold.concat(hot).toList());
        assertThat(files).hasSizeGreaterThan(2);
        for (String file : files) {
            assertThat(Files.size(Path.of(file))).isLessThanOrEqualTo(MAX_FILE_BYTES);
        }
    }

    private WriteResult write(String format, Bag<Item> local, boolean replace) {
        String path = folder + "/day={}/hour={}/*." + format;
        Bag<Item> items = local.on(SPARK);
        return switch (format) {
            case "txt" ->
                items.map(item -> String.join(" ", "" + item.id(), item.day(), item.hour(), item.text()))
                        .write(
                                limited(Text.to(path), replace),
                                line -> line.split(" ", -1)[1],
                                line -> line.split(" ", -1)[2]);
            case "json.gz" -> items.write(limited(Json.to(path), replace), Item::day, Item::hour);
            case "csv.zst" -> items.write(limited(Csv.to(path, Item.class), replace), Item::day, Item::hour);
            case "avro" -> items.write(limited(Avro.to(path, Item.class), replace), Item::day, Item::hour);
            default ->
                Table.from(items, Item.class)
                        .write(
                                (replace
                                                ? Parquet.to(path).replaceKeys()
                                                : Parquet.to(path).append())
                                        .maxFileBytes(MAX_FILE_BYTES),
                                row -> row.getString("day"),
                                row -> row.getString("hour"));
        };
    }

    private static <O extends FileOutput<?, O>> O limited(O output, boolean replace) {
        return (replace ? output.replaceKeys() : output.append()).maxFileBytes(MAX_FILE_BYTES);
    }

    private List<Item> read(String format) {
        String path = folder.toString();
        Bag<Item> items = switch (format) {
            case "txt" ->
                Text.from(path).read(Pattern.compile("(?<id>.+) (?<day>.+) (?<hour>.+) (?<text>.+)"), Item.class);
            case "json.gz" -> Json.read(path, Item.class);
            case "csv.zst" -> Csv.read(path, Item.class);
            case "avro" -> Avro.read(path, Item.class);
            default -> Parquet.read(path).as(Item.class);
        };
        return items.toList();
    }

    /** Each stage takes what is new in the output of the one before. */
    @Test
    void checkpointsCarryEachRecordThroughEachFormatOnce() throws IOException {
        Path csv = Files.writeString(folder.resolve("in.csv"), "id,day,hour,text\n");
        for (String added : List.of("0,mon,cold,a\n1,mon,h", "", "ot,b\n2,mon,hot,c\n")) {
            Files.writeString(csv, added, StandardOpenOption.APPEND);
            try (Checkpoint done = Checkpoint.open(folder.resolve("done"))) {
                Table.from(Csv.from(csv).since(done).read(Item.class).on(SPARK), Item.class)
                        .write(Parquet.to(folder + "/p/*.parquet").append().advancing(done));
                Parquet.from(folder + "/p")
                        .since(done)
                        .read()
                        .as(Item.class)
                        .on(SPARK)
                        .write(Avro.to(folder + "/a/*.avro", Item.class)
                                .append()
                                .advancing(done));
                Avro.from(folder + "/a")
                        .since(done)
                        .read(Item.class)
                        .on(SPARK)
                        .write(Json.to(folder + "/j/*.json").append().advancing(done));
            }
        }
        assertThat(Json.read(folder + "/j", Item.class).toList())
                .containsExactly(
                        new Item(0, "mon", "cold", "a"),
                        new Item(1, "mon", "hot", "b"),
                        new Item(2, "mon", "hot", "c"));
    }

    private static Bag<Item> items(long from, long to) {
        return Bag.range(from, to, 2)
                .map(i -> new Item(
                        i, "mon", i % 10 == 0 ? "cold" : "hot", "x" + Long.toHexString(new Random(i).nextLong())));
    }
}
