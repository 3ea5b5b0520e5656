package dev.holdall.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.engine.HoldallException;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;

/** Small files for the tests of a class, and tables as plain lists. */
abstract class Samples {
    @TempDir
    Path folder;

    private int files;

    Path file(String name, byte[] bytes) {
        try {
            return Files.write(folder.resolve(name), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path file(String name, String text) {
        return file(name, text.getBytes(UTF_8));
    }

    CsvReader csv(String text) {
        return Csv.from(file("sample" + ++files + ".csv", text));
    }

    static List<Object> values(Row row) {
        return IntStream.range(0, row.schema().size()).mapToObj(row::get).toList();
    }

    static List<List<Object>> rows(Table table) {
        return table.rows().map(Samples::values).toList();
    }

    static List<Object> column(Table table, String name) {
        return table.select(name).rows().map(row -> row.get(0)).toList();
    }

    static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }

    static AbstractThrowableAssert<?, ?> assertFails(ThrowingCallable job, String... parts) {
        return assertThatThrownBy(job).isInstanceOf(HoldallException.class).hasMessageContainingAll(parts);
    }
}
