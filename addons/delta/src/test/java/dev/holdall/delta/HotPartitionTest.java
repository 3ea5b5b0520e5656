package dev.holdall.delta;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotPartitionTest {
    @TempDir
    Path folder;

    record Item(long id, String p, long noise) {}

    /**
     * Twelve partitions of three batches. "hot" has 80% of partitions 1, 2 and 10, and 10% of the others. Each batch begins
     * with a cold key, which has more rows in it than a sample needs.
     */
    private static Bag<Item> items() {
        return Bag.range(0, 120_000, 12).map(id -> {
            boolean hot = List.of(1L, 2L, 10L).contains(id / 10_000) ? id % 10 > 1 : id % 10 == 9;
            return new Item(id, hot ? "hot" : "c" + id % 10, new Random(id).nextLong());
        });
    }

    private List<String> write(Bag<Item> items, DeltaOutput output) {
        return Table.from(items, Item.class).write(output.partitionBy("p")).files();
    }

    private static Map<String, Long> byFolder(List<String> files) {
        return files.stream()
                .collect(groupingBy(
                        file -> Path.of(file).getParent().getFileName().toString(), counting()));
    }

    private void holdsInOrder(Bag<Item> items) throws IOException {
        List<Item> expected =
                items.toList().stream().sorted(Comparator.comparing(Item::p)).toList();
        assertThat(KernelReader.rows(folder, null).stream()
                        .map(row -> new Item((Long) row.get(0), (String) row.get(1), (Long) row.get(2)))
                        .toList())
                .isEqualTo(expected);
        assertThat(Delta.from(folder).read().as(Item.class).toList()).isEqualTo(expected);
    }

    @Test
    void aHotKeyGetsAFileFromEachPartitionThatItFillsAndStaysInOrder() throws IOException {
        Map<String, Long> files = byFolder(write(items(), Delta.to(folder)));

        // From the partitions 0, 1, 2, 3 to 9, 10 and 11.
        assertThat(files.remove("p=hot")).isEqualTo(6);
        assertThat(files.values()).hasSize(9).containsOnly(1L);
        holdsInOrder(items());
    }

    @Test
    void itsFilesKeepToTheLimitAndAreAllReplaced() throws IOException {
        Bag<Item> hot = items().filter(item -> item.p().equals("hot"));
        assertThat(write(hot, Delta.to(folder))).hasSize(12);

        List<String> files = write(items(), Delta.to(folder).replaceKeys().maxFileBytes(50_000));

        assertThat(byFolder(files).get("p=hot")).isGreaterThan(6);
        for (String file : files) {
            assertThat(Files.size(Path.of(file))).isLessThanOrEqualTo(50_000);
        }
        holdsInOrder(items());
    }

    @Test
    void fewRowsAreNotSpread() throws IOException {
        Bag<Item> few = Bag.range(0, 4 * 255, 4).map(id -> new Item(id, "hot", 0));

        assertThat(write(few, Delta.to(folder))).hasSize(1);
        holdsInOrder(few);
    }
}
