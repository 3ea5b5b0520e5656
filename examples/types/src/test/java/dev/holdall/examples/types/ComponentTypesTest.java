package dev.holdall.examples.types;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.Bag;
import dev.holdall.csv.Csv;
import dev.holdall.text.AccessLog;
import dev.holdall.text.Logs;
import dev.holdall.text.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every supported type, as a property of every kind of class, through every reader, writer, shuffle and table. */
public class ComponentTypesTest {
    public record Point(int x) {}

    /**
     * @param column what follows the property's name in that of its column
     * @param blank the value that stands for none, or for a primitive any other
     */
    private record Case(String type, String column, Object value, String text, Object blank) {
        Case(String type, Object value, String text, Object blank) {
            this(type, "", value, text, blank);
        }

        Case(String type, Object value, String text) {
            this(type, value, text, null);
        }

        Case(String type, Object value) {
            this(type, value, value.toString());
        }
    }

    private static final List<Case> CASES = List.of(
            new Case("boolean", true, "true", false),
            new Case("char", 'é', "é", ','),
            new Case("byte", (byte) -128, "-128", (byte) 0),
            new Case("short", (short) 300, "300", (short) 0),
            new Case("int", Integer.MIN_VALUE, "-2147483648", 0),
            new Case("long", Long.MAX_VALUE, "9223372036854775807", 0L),
            new Case("float", 0.1f, "0.1", 0f),
            new Case("double", 1e-7, "1e-7", Double.NaN),
            new Case("Boolean", false),
            new Case("Character", 'x'),
            new Case("Byte", (byte) 1),
            new Case("Short", (short) -1),
            new Case("Integer", 7),
            new Case("Long", 9007199254740993L),
            new Case("Float", 2.5f),
            new Case("Double", 0.1 + 0.2),
            new Case("String", "a, b 😀"),
            new Case("DayOfWeek", DayOfWeek.FRIDAY),
            new Case("BigDecimal", new BigDecimal("12345678901234567.891")),
            new Case("BigInteger", new BigInteger("12345678901234567890123")),
            new Case("UUID", new UUID(1, -1)),
            new Case("URI", URI.create("https://example.org/a?b=c")),
            new Case("byte[]", new byte[] {0, -1}, "AP8="),
            new Case("LocalDate", LocalDate.of(2024, 2, 29)),
            new Case("LocalTime", LocalTime.of(23, 59, 1, 1)),
            new Case("LocalDateTime", LocalDateTime.of(2024, 2, 29, 1, 2, 3, 4000)),
            new Case("Instant", Instant.ofEpochSecond(1_700_000_000, 123_456_000)),
            new Case("OffsetDateTime", OffsetDateTime.parse("2024-02-29T23:59:59.123456789-07:00")),
            new Case("ZonedDateTime", ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Berlin]")),
            new Case("OffsetTime", OffsetTime.parse("10:15:30+01:00")),
            new Case("Duration", Duration.ofNanos(-1)),
            new Case("Period", Period.of(1, 2, 3)),
            new Case("Year", Year.of(2024)),
            new Case("YearMonth", YearMonth.of(2024, 2)),
            new Case("MonthDay", MonthDay.of(2, 29)),
            new Case("ZoneId", ZoneId.of("Asia/Tokyo")),
            new Case("ZoneOffset", ZoneOffset.ofHours(-3)),
            new Case("Optional<LocalDate>", Optional.of(LocalDate.EPOCH), "1970-01-01", Optional.empty()),
            new Case("Optional<String>", Optional.of("a"), "a", Optional.empty()),
            new Case("OptionalInt", OptionalInt.of(1), "1", OptionalInt.empty()),
            new Case("OptionalLong", OptionalLong.of(2), "2", OptionalLong.empty()),
            new Case("OptionalDouble", OptionalDouble.of(0.5), "0.5", OptionalDouble.empty()),
            new Case("List<String>", Arrays.asList("a", null, "007"), "[\"a\",null,\"007\"]"),
            new Case("List<List<Double>>", List.of(List.of(1.5), List.of()), "[[1.5], []]"),
            new Case("Set<DayOfWeek>", Set.of(DayOfWeek.MONDAY), "[\"MONDAY\"]"),
            new Case("int[]", new int[] {1, 2}, "[1,2]"),
            new Case("Map<String, Long>", Map.of("a", 1L), "{\"a\":1}"),
            new Case("List<Point>", List.of(new Point(1)), "[{\"x\":1}]"),
            new Case("Point", "X", new Point(3), "3", null),
            new Case("Optional<Point>", "X", Optional.of(new Point(4)), "4", Optional.empty()));

    private static final List<String> KINDS = List.of("Rec", "Bean", "Fields", "Mutable", "Immutable");

    @TempDir
    static Path classes;

    private static ClassLoader loader;

    @TempDir
    Path folder;

    private static String each(String separator, BiFunction<Integer, Case, String> text) {
        return IntStream.range(0, CASES.size())
                .mapToObj(i -> text.apply(i, CASES.get(i)))
                .collect(joining(separator));
    }

    @BeforeAll
    static void compile() throws Exception {
        String fields = each("", (i, c) -> "private " + c.type + " p" + i + ";");
        String accessors = each(
                "",
                (i, c) -> "public T getP#() { return p#; } public void setP#(T v) { p# = v; }"
                        .replace("T", c.type)
                        .replace("#", "" + i));
        String source = """
                import java.math.*; import java.net.URI; import java.time.*; import java.util.*;
                public class Types {
                    public record Rec(%s) {}
                    public static class Bean { %s %s }
                    public static class Fields { %s }
                    @lombok.Data public static class Mutable { %2$s }
                    @lombok.Value public static class Immutable { %2$s }
                }
                """.formatted(
                each(", ", (i, c) -> c.type + " p" + i), fields, accessors, fields.replace("private", "public"));
        loader = Compiled.java(classes, source.replace("Point", Point.class.getCanonicalName()));
    }

    @SuppressWarnings("unchecked")
    private static Class<Object> type(String kind) throws Exception {
        return (Class<Object>) loader.loadClass("Types$" + kind);
    }

    private static List<Object> samples(String kind) throws Exception {
        return List.of(
                Compiled.create(type(kind), CASES.stream().map(Case::value).toList()),
                Compiled.create(type(kind), CASES.stream().map(Case::blank).toList()));
    }

    private static void assertSame(List<Object> actual, List<Object> expected) throws Exception {
        assertThat(actual).hasSameSizeAs(expected);
        List<String> faults = new ArrayList<>();
        for (int row = 0; row < actual.size(); row++) {
            Object[] got = Compiled.fields(actual.get(row));
            Object[] wanted = Compiled.fields(expected.get(row));
            for (int i = 0; i < CASES.size(); i++) {
                if (!Objects.deepEquals(got[i], wanted[i])) {
                    faults.add(CASES.get(i).type + ": " + wanted[i] + " came back as " + got[i]);
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    static Stream<Arguments> routes() {
        return KINDS.stream().flatMap(kind -> Stream.of(Route.values()).map(route -> Arguments.of(kind, route)));
    }

    @ParameterizedTest
    @MethodSource("routes")
    void everyValueComesBackAsItWent(String kind, Route route) throws Exception {
        assertSame(route.take(Bag.from(samples(kind), 1), type(kind), folder).toList(), samples(kind));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Rec", "Bean", "Fields", "Mutable", "Immutable"})
    void everyTextReaderTakesTheSameText(String kind) throws Exception {
        List<Object> expected = samples(kind).subList(0, 1);
        String header = each(",", (i, c) -> "p" + i + c.column);
        String row = each(",", (i, c) -> '"' + c.text.replace("\"", "\"\"") + '"');
        String csv =
                Files.writeString(folder.resolve("a.csv"), header + "\n" + row).toString();
        String log = Files.writeString(folder.resolve("a.log"), each("|", (i, c) -> c.text) + "\n")
                .toString();
        Pattern groups = Pattern.compile(each("\\|", (i, c) -> "(?<p" + i + c.column + ">[^|]*)"));

        assertSame(Csv.read(csv, type(kind)).toList(), expected);
        assertSame(Text.from(log).read(groups, type(kind)).toList(), expected);
        assertSame(
                AccessLog.from(log)
                        .format(each("|", (i, c) -> "$p" + i + c.column))
                        .read(type(kind))
                        .toList(),
                expected);
        assertSame(
                Logs.from(log)
                        .layout(each("|", (i, c) -> "%X{p" + i + c.column + "}") + "%n", type(kind))
                        .toList(),
                expected);

        String pairs = each(" ", (i, c) -> "p" + i + c.column + "=\"" + c.text.replace("\"", "\\\"") + '"');
        Path logfmt = Files.writeString(folder.resolve("pairs.log"), pairs + "\n");
        assertSame(Logs.from(logfmt).logfmt(type(kind)).toList(), expected);

        Path w3c = Files.writeString(
                folder.resolve("w3c.log"),
                "#Fields: " + header.replace(',', '\t') + "\n" + each("\t", (i, c) -> c.text) + "\n");
        assertSame(Logs.from(w3c).w3c(type(kind)).toList(), expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Rec", "Mutable", "Immutable"})
    void equalElementsAreOneKey(String kind) throws Exception {
        List<Object> twice = new ArrayList<>(samples(kind));
        twice.addAll(samples(kind));
        assertThat(Bag.from(twice, 4).frequencies().map(pair -> pair.value()).toList())
                .containsExactly(2L, 2L);
    }
}
