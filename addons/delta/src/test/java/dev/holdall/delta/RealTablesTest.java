package dev.holdall.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tables that Spark wrote, from the tests of delta-io/delta-rs and delta-kernel-rs (Apache-2.0). */
@EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
class RealTablesTest {
    @RegisterExtension
    static final LocalS3 SERVER = new LocalS3();

    @ParameterizedTest
    @CsvSource({
        "delta-0.8.0-partitioned, 7",
        "delta-0.8.0-special-partition, 2",
        "simple_table, 3",
        "table-with-dv-small, 8",
        "with-checkpoint, 41"
    })
    void rowsFromDiskAndFromS3(String name, int rows) throws IOException {
        Table local = Delta.from(folder(name)).read();
        Table remote = Delta.read(SERVER.upload(folder(name), name));
        assertThat(local.count()).isEqualTo(rows);
        assertThat(remote.count()).isEqualTo(rows);
        assertThat(remote.rows().toList()).hasSize(rows).isEqualTo(local.rows().toList());
    }

    @Test
    void values() {
        assertThat(column(Delta.from(folder("simple_table")), "id")).containsExactlyInAnyOrder(5L, 7L, 9L);
        assertThat(column(Delta.from(folder("simple_table")).version(0), "id"))
                .containsExactlyInAnyOrder(0L, 1L, 2L, 3L, 4L);
        assertThat(column(Delta.from(folder("table-with-dv-small")), "value")).containsExactly(1, 2, 3, 4, 5, 6, 7, 8);
        DeltaReader special = Delta.from(folder("delta-0.8.0-special-partition"));
        assertThat(column(special, "x")).containsExactly("A/A", "B B");
        assertThat(column(special.partition("x", "A/A"), "x")).containsExactly("A/A");
        assertThat(column(Delta.from(folder("delta-0.8.0-partitioned")).partition("year", 2020), "year"))
                .containsExactly("2020", "2020", "2020");
    }

    private static List<Object> column(DeltaReader reader, String name) {
        return reader.read().select(name).rows().map(row -> row.get(name)).toList();
    }

    private static Path folder(String name) {
        return Path.of(System.getProperty("holdall.data"), "delta", name);
    }
}
