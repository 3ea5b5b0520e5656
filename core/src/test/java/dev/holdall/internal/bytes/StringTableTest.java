package dev.holdall.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StringTableTest {
    private final StringTable table = new StringTable(Bytes::text);

    private static String read(StringTable.Field field, String text) {
        return field.getPlain(Arrays.copyOf(text.getBytes(UTF_8), 80), 0, text.length());
    }

    @Test
    void givesEachTextBackWhileTheTableFillsAndEmpties() {
        Random random = new Random(1);
        for (int fields = 0; fields < 40; fields++) {
            StringTable.Field field = table.newField();
            for (int i = 0; i < 3000; i++) {
                String digits = random.nextInt(9) == 0 ? "" : Integer.toString(random.nextInt(500));
                String text = digits + "\0".repeat(random.nextInt(36));
                assertEquals(text, read(field, text));
            }
        }
    }

    @Test
    void aColumnOfShortTextsMayGoOnWithLongerOnes() {
        StringTable.Field field = new StringTable(Bytes::text).newField();
        byte[] bytes =
                "abababababababababababababababababababababababababababababababababababababababab".getBytes(UTF_8);
        Random random = new Random(1);
        int[] bounds = new int[2 * 50];
        String[] column = new String[50];
        for (int longest = 0; longest < 40; longest++) {
            String[] expected = new String[50];
            for (int row = 0; row < 50; row++) {
                int from = random.nextInt(-1, 8);
                int length = random.nextInt(longest + 1);
                bounds[2 * row] = from;
                bounds[2 * row + 1] = from + length;
                expected[row] = from < 0 ? null : new String(bytes, from, length, UTF_8);
            }

            boolean complete = field.getAllPlain(bytes, bounds, 0, 2, column, 50);

            assertThat(column).isEqualTo(expected);
            assertThat(complete).isEqualTo(!Arrays.asList(expected).contains(null));
        }
    }

    @Test
    void sharesTheValuesThatRepeatAmongFieldsWhoseValuesDoNot() {
        Random random = new Random(2);
        StringTable.Field few = table.newField();
        StringTable.Field[] unique = {table.newField(), table.newField(), table.newField()};
        for (int i = 0; i < 20_000; i++) {
            read(few, "kind " + random.nextInt(1000));
            for (int field = 0; field < unique.length; field++) {
                read(unique[field], field + ":" + i);
            }
        }
        assertSame(read(few, "kind 7"), read(few, "kind 7"));
        assertNotSame(read(unique[0], "0:7"), read(unique[0], "0:7"));
    }
}
