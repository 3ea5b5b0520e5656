package dev.holdall.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreviewTest {
    private record Address(String city, List<Integer> floors) {}

    private record Person(String name, Address home, Long age) {}

    private static final Table PEOPLE = Table.from(
            Bag.of(
                    new Person("Ada", new Address("東京", List.of(1, 2)), 36L),
                    new Person("null", null, null),
                    new Person("a\n\u001b[2Jb", new Address("x".repeat(1000), List.of()), 1_000_000L),
                    new Person("", null, 0L)),
            Person.class);

    @Test
    void rowsAreAlignedCutAndHarmless() {
        assertThat(PEOPLE.preview()).isEqualTo("""
                +---------------+----------------------------------+-------------+---------+
                | name          | home.city                        | home.floors |     age |
                | string        | string                           | list<int>   |    long |
                +---------------+----------------------------------+-------------+---------+
                | Ada           | 東京                             | [1, 2]      |      36 |
                | "null"        | null                             | null        |    null |
                | a\\n\\u001b[2Jb | xxxxxxxxxxxxxxxxxxxxxxxxxxxxx... | []          | 1000000 |
                | ""            | null                             | null        |       0 |
                +---------------+----------------------------------+-------------+---------+
                4 rows, 4 columns""");
    }

    @Test
    void theFooterTellsWhatIsLeftOut() {
        Table wide = PEOPLE;
        for (int i = 0; i < 200; i++) {
            wide = wide.withColumn("column" + i, ColumnType.INT, row -> 1);
        }
        assertThat(wide.preview(1)).contains("first 1 row, 204 columns\nnot shown: column7, column8");
        assertThat(wide.preview().lines()).allMatch(line -> line.length() <= 120);
        assertThat(PEOPLE.select().preview()).isEqualTo("4 rows, 0 columns");
        assertThat(PEOPLE.select("age").head(0).preview())
                .isEqualTo("+------+\n|  age |\n| long |\n+------+\n0 rows, 1 column");
    }

    @Test
    void aSchemaPrintsAsATree() {
        assertThat(PEOPLE.rename("age", "No. of\nyears").schema()).hasToString("""
                root
                |-- name: string
                |-- home
                |   |-- city: string
                |   `-- floors: list<int>
                `-- No. of\\nyears: long""");
    }
}
