package dev.holdall.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.table.ColumnType;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
class RealFilesTest {
    private static final Pattern JSON_STRING = Pattern.compile("\"((?:[^\"\\\\]|\\\\.)*)\"");

    private static Path path(String name) {
        return Path.of(System.getProperty("holdall.data"), name);
    }

    /** Cut into many pieces, which must not matter. */
    private static Table read(String name) {
        Table table = Csv.from(path(name)).blockSize(4001).read();
        assertThat(table.rows().toList())
                .isEqualTo(Csv.from(path(name)).read().rows().toList());
        return table;
    }

    @Test
    void worldBankUnderATitleBlock() {
        Table table = read("csv/worldbank-population.csv");

        assertThat(table.count()).isEqualTo(264);
        assertThat(table.schema().names()).startsWith("Country Name").endsWith("2017");
        assertThat(table.rows().first().getLong("1960")).isEqualTo(54_211);
    }

    @Test
    void temperaturesUnderPaddedTitlesWithBareReturns() {
        Table table = read("csv/temperature-anomaly-cr-only.csv");

        assertThat(Samples.column(table, "Year")).hasSize(133).startsWith(1880).endsWith(2012);
        assertThat(table.schema().types()).containsOnly(ColumnType.INT);
    }

    @Test
    void admissionsInUtf16WithThousandsCommas() {
        record Admissions(int partIiPatients) {}
        Table table = read("csv/uk-nhs-admissions-utf16.csv");

        assertThat(table.count()).isEqualTo(327);
        assertThat(table.schema().size()).isEqualTo(19);
        assertThat(table.schema().types().subList(4, 19)).containsOnly(ColumnType.INT);
        assertThat(Csv.from(path("csv/uk-nhs-admissions-utf16.csv"))
                        .read(Admissions.class)
                        .toList())
                .isEqualTo(table.as(Admissions.class).toList());
    }

    @Test
    void electionWithSemicolonsAndQuotedLineBreaks() {
        Table table = read("csv/de-vaterstetten-election-linebreaks.csv");

        assertThat(table.count()).isEqualTo(424);
        // The last of its 51 fields is the nothing after each row's last semicolon.
        assertThat(table.schema().names()).hasSize(50).endsWith("F17");
        assertThat(table.explain()).contains("51 fields a row, 1 without a name");
        Table declared = Csv.from(path("csv/de-vaterstetten-election-linebreaks.csv"))
                .column("column51", ColumnType.STRING)
                .read();
        assertThat(declared.schema().size()).isEqualTo(51);
        assertThat(Samples.column(declared, "column51")).hasSize(424).containsOnlyNulls();
        assertThat(Samples.column(table, "Gemeinde").get(2)).isEqualTo("09175111");
    }

    @Test
    void unemploymentWithTabs() {
        Table table = read("csv/us-unemployment.tsv");

        assertThat(Samples.column(table, "rate")).hasSize(3218).startsWith(0.097);
    }

    @Test
    void eachFileOfCsvSpectrumEqualsItsJson() throws IOException {
        List<Path> files;
        try (Stream<Path> listed = Files.list(path("conformance/csv-spectrum/csvs"))) {
            files = listed.toList();
        }
        assertThat(files).hasSize(11);
        for (Path file : files) {
            CsvReader reader = Csv.from(file);
            List<String> names = reader.read().schema().names();
            for (String name : names) {
                reader = reader.column(name, ColumnType.STRING);
            }
            List<String> keysAndValues = new ArrayList<>();
            for (Row row : reader.read().rows().toList()) {
                names.forEach(name -> keysAndValues.addAll(List.of(name, row.getString(name))));
            }
            String json = Files.readString(path("conformance/csv-spectrum/json/"
                    + file.getFileName().toString().replace(".csv", ".json")));
            assertThat(keysAndValues)
                    .as(file.toString())
                    .isEqualTo(JSON_STRING
                            .matcher(json)
                            .results()
                            .map(found -> found.group(1).translateEscapes())
                            .toList());
        }
    }
}
