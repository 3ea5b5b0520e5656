package dev.holdall.internal.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.internal.bytes.LineEnds;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The scans that work by words, against loops over single bytes. */
class ScansTest {
    private final Random random = new Random(1);

    private static byte[] padded(CharSequence text) {
        return FieldDecoder.padded(text.toString().getBytes(ISO_8859_1), text.length());
    }

    /** Letters, with one of the others in about so many. */
    private String text(int length, String others, int oneIn) {
        StringBuilder text = new StringBuilder();
        while (text.length() < length) {
            text.append(random.nextInt(oneIn) == 0 ? others.charAt(random.nextInt(others.length())) : 'x');
        }
        return text.toString();
    }

    @Test
    void linesOfAnyLengthEndAtTheirFirstLineEnd() {
        for (int round = 0; round < 200; round++) {
            int length = round % 2 == 0 ? 16_384 - 50 + round / 2 : random.nextInt(30_000);
            String text = text(length, "\n\n\n\r\t  \033\u0085\u00ff", 1 << (round % 13)) + "\n";
            LineEnds ends = new LineEnds(padded(text.substring(0, length)), length);
            for (int from = 0, to = 0; from <= length; from = ++to) {
                boolean printable = true;
                for (char c = text.charAt(to); c != '\n' && c != '\r'; c = text.charAt(++to)) {
                    printable &= c == '\t' || (c >= ' ' && c < 0x80);
                }
                if (ends.find(from) != to || ends.isPrintable() != printable) {
                    throw new AssertionError("round " + round + ", from " + from);
                }
            }
        }
    }

    @Test
    void everySeparatorIsListed() {
        Separators separators = new Separators();
        int atOnce = 0;
        for (int round = 0; round < 5000; round++) {
            boolean ascii = random.nextBoolean();
            char separator = " \t,".charAt(round % 3);
            String line = text(
                    random.nextInt(200),
                    separator + ",!\177" + (ascii ? "" : " \t\u0089\u00a0\u00ac\u00f6\u00ff"),
                    1 + round % 7);
            int[] expected = IntStream.rangeClosed(-1, line.length())
                    .filter(i -> i < 0 || i == line.length() || line.charAt(i) == separator)
                    .toArray();

            byte[] bytes = padded(line + "\n\u00ff ,");

            separators.split(bytes, 0, line.length(), separator);
            assertThat(Arrays.copyOf(separators.bounds(), separators.pieces() + 1))
                    .isEqualTo(expected);
            boolean hasEmptyPiece = separators.hasEmptyPiece();
            assertThat(hasEmptyPiece).isEqualTo((separator + line).contains("" + separator + separator));

            if (separators.splitLine(bytes, 0, separator) >= 0) {
                atOnce++;
                assertThat(line).matches("[ -\177" + separator + "]*");
                assertThat(Arrays.copyOf(separators.bounds(), separators.pieces() + 1))
                        .isEqualTo(expected);
                assertThat(separators.hasEmptyPiece()).isEqualTo(hasEmptyPiece);
            }
        }
        assertThat(atOnce).isGreaterThan(1000);
    }

    @Test
    void whatAMatcherHasLearntChangesNoResult() {
        List<String> times = List.of(
                "2024-03-01T10:00:00Z x",
                "2024-03-01 10:00:00,x",
                "2024-03-01 10:00:00-x",
                "2024-03-01 10:00:00,123 x",
                "2024-03-01T10:00:00.123456789+01:00 x",
                "2024-03-01T10:00:00+01:x",
                "2024-03-01T10:00:00.1234567890123456789Z x");
        for (TimeShape shape : List.of(
                TimeShape.ISO,
                new TimeShape(TimeShape.digits("0000-00")),
                new TimeShape(TimeShape.digits("2000-") + TimeShape.DIGITS))) {
            TimeMatcher matcher = new TimeMatcher(shape);
            for (int i = 0; i < 30_000; i++) {
                StringBuilder time = new StringBuilder(times.get(i / 300 % times.size()));
                if (random.nextInt(3) == 0) {
                    time.setCharAt(random.nextInt(time.length()), "0159/:.,+-TZ \u00b0".charAt(random.nextInt(14)));
                }
                byte[] bytes = padded(time);
                assertThat(matcher.end(bytes, 0)).as("%s", time).isEqualTo(shape.end(bytes, 0));
            }
        }
    }
}
