package dev.holdall.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.holdall.Bag;
import dev.holdall.csv.Csv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeTest {
    record Place(String city) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Visit(long id, Place place, List<String> tags, Map<String, Integer> counts, byte[] hash) {}

    @Test
    void eachColumnIsSummedUpAtEveryBlockSize(@TempDir Path folder) throws IOException {
        String text = "city,units,day\nOslo,3,2024-03-01\nPune,,2024-01-31\nOslo,10,\nLima,2,2024-02-29\n";
        Path file = Files.writeString(folder.resolve("in.csv"), text);
        for (int size = 1; size <= text.length(); size++) {
            assertThat(Csv.from(file)
                            .blockSize(size)
                            .read()
                            .describe()
                            .rows()
                            .map(Row::toString)
                            .toList())
                    .containsExactly(
                            "{column=city, type=string, nulls=0, approxDistinct=3, min=Lima, max=Pune, mean=null, count=4}",
                            "{column=units, type=int, nulls=1, approxDistinct=3, min=2, max=10, mean=5.0, count=3}",
                            "{column=day, type=date, nulls=1, approxDistinct=3, min=2024-01-31, max=2024-03-01, mean=null, count=3}");
        }
    }

    @Test
    void timesThatAreStoredAsTextAreComparedAsTimes() {
        record Shift(Duration length) {}
        Bag<Shift> shifts = Bag.range(8, 12, 2).map(hours -> new Shift(Duration.ofHours(hours)));

        assertThat(Table.from(shifts, Shift.class).describe().rows().first().toMap())
                .containsEntry("min", "PT8H")
                .containsEntry("max", "PT11H");
    }

    @Test
    void membersAreColumnsAndManyDistinctValuesAreEstimated() {
        Bag<Visit> visits = Bag.range(0, 50_000, 3)
                .map(i -> new Visit(
                        i,
                        i % 2 == 0 ? null : new Place("c" + i % 10),
                        List.of("t" + i % 7),
                        Map.of("k", (int) (i % 3)),
                        new byte[] {(byte) (i % 4)}));
        List<Row> rows = Table.from(visits, Visit.class).describe().rows().toList();

        assertThat(rows)
                .map(row -> row.getString("column"))
                .containsExactly("id", "place.city", "tags", "counts", "hash");
        assertThat(rows.get(0).getLong("approxDistinct")).isCloseTo(50_000, withinPercentage(3));
        assertThat(rows.get(0).getDouble("mean")).isEqualTo(24_999.5);
        assertThat(rows.get(1).getLong("nulls")).isEqualTo(25_000);
        assertThat(rows.subList(1, 5)).map(row -> row.getLong("approxDistinct")).containsExactly(5L, 7L, 3L, 4L);
    }

    @Test
    void aTableWithoutRowsStillHasItsColumns() {
        assertThat(Table.from(Bag.<Place>of(), Place.class).describe().rows().toList())
                .hasToString(
                        "[{column=city, type=string, nulls=0, approxDistinct=0, min=null, max=null, mean=null, count=0}]");
    }
}
