package dev.holdall.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.text.Text;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;

/** What Python, nginx and chat programs write is read, or refused with the name of a setting that reads it. */
class NearlyJsonTest {
    record Hit(String agent, Double time) {}

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "in", ".json"),
                text.replace('\'', '"').replace('|', '\n'));
    }

    private void assertAdviceWorks(String text, String advice, UnaryOperator<JsonReader> follow, Hit... expected)
            throws IOException {
        Path file = file(text);
        for (int size = 1; size <= Files.size(file); size++) {
            JsonReader reader = Json.from(file).blockSize(size);
            assertThatThrownBy(reader.read(Hit.class)::count)
                    .hasMessageContaining(advice)
                    .hasMessageNotContaining("ALLOW_COMMENTS");
            assertThat(follow.apply(reader).read(Hit.class).toList()).containsExactly(expected);
        }
        JsonReader followed = follow.apply(Json.from(file));
        assertThat(followed.mapper(builder -> builder).read(Hit.class).toList()).containsExactly(expected);
        assertThat(Json.toTable(followed.read())
                        .rows()
                        .map(row -> row.getString("agent"))
                        .toList())
                .isEqualTo(Stream.of(expected).map(Hit::agent).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s|%s|%s|%s", "%s%s%s%s", "[%s,%s,%s,%s]"})
    void nanAndInfinityAreNumbers(String layout) throws IOException {
        Path file = file(
                layout.formatted("{'time':NaN}", "{'time':Infinity}", "{'time':-Infinity}", "{'time':0.5,'x':[NaN]}"));
        List<Double> times = List.of(Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.5);
        for (int size = 1; size <= Files.size(file); size++) {
            JsonReader reader = Json.from(file).blockSize(size);
            assertThat(reader.read(Hit.class).map(Hit::time).toList()).isEqualTo(times);
            assertThat(reader.read().map(tree -> tree.get("time").doubleValue()).toList())
                    .isEqualTo(times);
        }
        assertThat(Json.toTable(Json.from(file).read())
                        .rows()
                        .map(row -> row.getDouble("time"))
                        .toList())
                .isEqualTo(times);
    }

    @Test
    void nanIsNoIntegerAndNoDecimal() throws IOException {
        record Exact(Long count, BigDecimal price, Object any) {}
        List<Long> bad = new ArrayList<>();
        assertThat(Json.from(file("{'count':NaN}|{'price':Infinity}|{'any':NaN}"))
                        .skipBadRecords(record -> bad.add(record.line()))
                        .read(Exact.class)
                        .toList())
                .containsExactly(new Exact(null, null, Double.NaN));
        assertThat(bad).containsExactly(1L, 2L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s|%s", "%s%s", "[|%s,|%s]"})
    void nginxEscapes(String layout) throws IOException {
        assertAdviceWorks(
                layout.formatted("{'agent':'\\x22a\\x22 \\x5C \\xC3\\xA9\\x0A','time':0.5}", "{'agent':'\\\\x22'}"),
                "hexEscapes()",
                JsonReader::hexEscapes,
                new Hit("\"a\" \\ é\n", 0.5),
                new Hit("\\x22", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s|%s", "%s%s", "[|%s,|%s]"})
    void aDashForANumber(String layout) throws IOException {
        assertAdviceWorks(
                layout.formatted("{'agent':'a-','time':0.5}", "{'agent':'-','time': '-' ,'-' :1}"),
                "nullValues(\"-\")",
                reader -> reader.nullValues("-"),
                new Hit("a-", 0.5),
                new Hit(null, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```json|{'agent':'//a'}|{'agent':'#b'}|```",
                "```json|[|  {'agent':'//a'},|  {'agent':'#b'}|]|```|",
                "// it's a } note|{'agent':'//a'}|# another|{'agent':'#b'} // last",
                "{|  // it's a {|  'agent': '//a' /* one|}|{ two */|}|{'agent':'#b'}",
                "/* head */ [{'agent':'//a'}, // it's ]|{'agent':'#b'}]"
            })
    void commentsAndFences(String text) throws IOException {
        assertAdviceWorks(text, "skipComments()", JsonReader::skipComments, new Hit("//a", null), new Hit("#b", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'agent':'a',}", "{|  'agent': 'a',|}", "[|{'agent':'a'},|]"})
    void aCommaBeforeAClosingBracket(String text) throws IOException {
        assertAdviceWorks(
                text,
                "ALLOW_TRAILING_COMMA",
                reader -> reader.mapper(builder -> builder.enable(JsonReadFeature.ALLOW_TRAILING_COMMA)),
                new Hit("a", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s,|%s", "%s,%s", "{|  'agent': 'a'|},|%2$s"})
    void objectsWithCommasLackTheirBrackets(String layout) throws IOException {
        String text = layout.formatted("{'agent':'a'}", "{'agent':'b'}");

        assertThatThrownBy(Json.from(file(text)).read(Hit.class)::count).hasMessageContaining("need [ before");
        assertThat(Json.from(file("[" + text + "]")).read(Hit.class).toList())
                .containsExactly(new Hit("a", null), new Hit("b", null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s,",
                "data: %s",
                "[INFO] %s",
                "2024-03-01 10:00:00 INFO %s",
                "Mar  1 10:00:00 box app: %s",
                "%s took 5 ms"
            })
    void textAroundEachObjectIsCutOffForAParser(String layout) throws IOException {
        Path file = file((layout.formatted("{'agent':'a'}") + "|").repeat(2));

        assertThatThrownBy(Json.from(file).read(Hit.class)::count).hasMessageContaining("parse(Json.parser(type)");
        assertThatThrownBy(Json.from(file).read()::count).hasMessageContaining("parse(Json.parser(type)");
        assertThat(Text.from(file)
                        .read()
                        .map(line -> line.substring(line.indexOf('{'), line.lastIndexOf('}') + 1))
                        .parse(Json.parser(Hit.class), bad -> {})
                        .toList())
                .containsExactly(new Hit("a", null), new Hit("a", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'agent':,}", "{'a':{'b':1},,'c':2}", "{'a':{'b':", "a,b", "1,2"})
    void otherFaultsGetNoSuchAdvice(String text) throws IOException {
        assertThatThrownBy(Json.from(file(text)).read()::count).hasMessageNotContaining("Json.parser");
    }

    @Test
    void aFractionForAnIntegerNamesTheTypesThatHoldIt() throws IOException {
        assertThatThrownBy(Json.from(file("1.0")).read(Long.class)::count)
                .hasMessageEndingWith("a double or a BigDecimal");
        assertThat(Json.from(file("1.0")).read(double.class).toList()).containsExactly(1.0);
    }

    @Test
    void leniencyMendsNothingElse() throws IOException {
        for (String text : List.of("{'a':1/**/2}", "{'a':tr ue}", "{'a':'\\xZZ'}", "{'a':'\\xFF'}", "{}|/* open|{}")) {
            JsonReader reader =
                    Json.from(file(text)).skipComments().hexEscapes().nullValues("-");
            assertThatThrownBy(reader.read(JsonNode.class)::count).as(text).hasMessageContaining(", line ");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"%s|%s", "[|%s,|%s]"})
    void controlCharactersInAString(String layout) throws IOException {
        assertAdviceWorks(
                layout.formatted("{'agent':'a\tb'}", "{'agent':'\033[31m'}"),
                "ALLOW_UNESCAPED_CONTROL_CHARS",
                reader -> reader.mapper(builder -> builder.enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)),
                new Hit("a\tb", null),
                new Hit("\033[31m", null));
        assertThatThrownBy(Json.from(file("[{'agent':'a|b'}]")).read(Hit.class)::count)
                .hasMessageNotContaining("ALLOW_");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'agent': 'a b'}\n{'agent': 'c'}",
                "{\"agent\": 'a b'}{\"agent\": 'c'}",
                "[{'agent': 'a b'}, {'agent': 'c'}]"
            })
    void singleQuotes(String text) throws IOException {
        JsonReader reader = Json.from(Files.writeString(folder.resolve("python.json"), text));
        assertThatThrownBy(reader.read(Hit.class)::count).hasMessageContaining("ALLOW_SINGLE_QUOTES");
        assertThat(reader.mapper(builder -> builder.enable(JsonReadFeature.ALLOW_SINGLE_QUOTES))
                        .read(Hit.class)
                        .toList())
                .containsExactly(new Hit("a b", null), new Hit("c", null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'agent':'%s'}|", "{'agent':'%s'}\r|", "{|  'agent': '%s'|}|", "{|'agent':|'%s'|}||"})
    void filesWithByteOrderMarksThatWereJoined(String layout) throws IOException {
        String marked = "\uFEFF" + layout;
        Path file = file(marked.formatted("a") + marked.formatted("\uFEFFb") + "\uFEFF" + marked.formatted("c"));
        for (int size = 1; size <= Files.size(file); size++) {
            assertThat(Json.from(file)
                            .blockSize(size)
                            .read(Hit.class)
                            .map(Hit::agent)
                            .toList())
                    .containsExactly("a", "\uFEFFb", "c");
        }
        Path large = file(marked.formatted("a").repeat(100_000));
        assertThat(Json.from(large).read().count()).isEqualTo(100_000);
    }
}
