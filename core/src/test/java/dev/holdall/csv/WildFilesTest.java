package dev.holdall.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.engine.HoldallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Files from public surveys of CSV, read with no option. */
@EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
class WildFilesTest {
    private static final String NO_VALUE = "(?i)\\s*(na|n/a|null)?\\s*";

    private enum Outcome {
        RIGHT,
        WRONG,
        REFUSED
    }

    @Test
    void mostAreReadAndFewAreMisread() throws IOException {
        Path folder = Path.of(System.getProperty("holdall.data"), "csv-wild");
        List<Outcome> outcomes = Files.readAllLines(folder.resolve("answers.tsv")).stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(answer -> read(folder.resolve(answer[0]), Long.parseLong(answer[1]), Long.parseLong(answer[2])))
                .toList();

        assertThat(share(outcomes, Outcome.RIGHT)).isGreaterThanOrEqualTo(0.84);
        assertThat(share(outcomes, Outcome.WRONG)).isLessThanOrEqualTo(0.055);
    }

    /** Right is the known number of rows, and of columns that hold a value. */
    private static Outcome read(Path file, long rowCount, long columnCount) {
        try {
            List<List<Object>> rows = Samples.rows(Csv.from(file).read());
            long columns = IntStream.range(0, rows.isEmpty() ? 0 : rows.get(0).size())
                    .filter(column -> rows.stream()
                            .anyMatch(row ->
                                    !Objects.toString(row.get(column), "").matches(NO_VALUE)))
                    .count();
            return rows.size() == rowCount && columns == columnCount ? Outcome.RIGHT : Outcome.WRONG;
        } catch (HoldallException e) {
            return Outcome.REFUSED;
        }
    }

    private static double share(List<Outcome> outcomes, Outcome wanted) {
        return (double) outcomes.stream().filter(wanted::equals).count() / outcomes.size();
    }
}
