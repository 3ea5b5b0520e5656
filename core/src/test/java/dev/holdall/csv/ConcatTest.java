package dev.holdall.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.table.ColumnType;
import dev.holdall.table.Table;
import org.junit.jupiter.api.Test;

/** Tables whose types were inferred apart, one after the other. */
class ConcatTest extends Samples {
    @Test
    void aColumnWithoutValuesTakesTheOtherTablesType() {
        Table full = csv("id,n\n1,5\n").read();
        Table empty = csv("id,n\n2,\n3,\"\"\n").read();

        assertThat(empty.schema().type("n")).isEqualTo(ColumnType.STRING);
        assertThat(column(full.concat(empty), "n")).containsExactly(5, null, null);
        assertThat(column(empty.concat(empty).sortBy("id").concat(full), "n"))
                .containsExactly(null, null, null, null, 5);
        assertThat(rows(csv("id,n\n").read().concat(full))).containsExactly(row(1, 5));
    }

    @Test
    void textStillDoesNotJoinNumbers() {
        Table text = csv("id,n\n1,\n").read().concat(csv("id,n\n2,x\n").read());

        assertThat(column(text, "n")).containsExactly(null, "x");
        assertFails(() -> rows(text.concat(csv("id,n\n3,5\n").read())), "holds string in one table and int");
    }
}
