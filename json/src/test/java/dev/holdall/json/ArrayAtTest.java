package dev.holdall.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdall.Located;
import dev.holdall.engine.HoldallException;
import dev.holdall.io.BadRecord;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ArrayAtTest {
    record Person(int age) {}

    @TempDir
    Path folder;

    private JsonReader from(String text) throws IOException {
        return Json.from(Files.writeString(Files.createTempFile(folder, "document", ".json"), text));
    }

    @Test
    void givesTheElementsThatJacksonFindsInAnyLayout() throws IOException {
        JsonMapper mapper = JsonMapper.builder()
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .build();
        for (long seed : new long[] {1, 4096, 77_777}) {
            Lines lines = new Lines(seed);
            List<String> values = Stream.generate(() -> new String(lines.clean(JsonNode.class), UTF_8))
                    .limit(6000)
                    .toList();
            String compact = "{\"before\":{\"rows\":[0]},\"data\":[[1],{\"rows\":[" + String.join(",", values)
                    + "]}],\"z\":[2]}";
            JsonNode document = mapper.readTree(compact);
            String pretty = new String(mapper.writerWithDefaultPrettyPrinter().writeValueAsBytes(document), UTF_8);
            for (String text : List.of(compact, pretty.replace("\n", "\r\n"))) {
                assertThat(from(text).arrayAt("/data/1/rows").read().toList())
                        .isEqualTo(List.copyOf(
                                mapper.readTree(text).at("/data/1/rows").values()));
            }
        }
    }

    @Test
    void bracketsQuotesAndBackslashesInStringsEndNoElement() throws IOException {
        record Note(String text, List<String> more) {}
        Random random = new Random(7);
        Supplier<String> text = () -> random.ints(random.nextInt(20), 0, 10)
                .mapToObj(i -> "\\\"{}[]y_é\n".substring(i, i + 1))
                .collect(Collectors.joining());
        JsonMapper mapper = JsonMapper.builder().build();
        StringBuilder document = new StringBuilder();
        List<Located<Note>> expected = new ArrayList<>();
        Path file = folder.resolve("notes.json");
        for (long line = 1; expected.size() < 20_000; ) {
            Note note = new Note(text.get(), List.of(text.get()));
            String lineEnd = List.of("\n", "\r\n", "").get(random.nextInt(3));
            document.append(expected.isEmpty() ? "[" : lineEnd + ",");
            line += expected.isEmpty() || lineEnd.isEmpty() ? 0 : 1;
            expected.add(new Located<>(note, file.toString(), line));
            boolean isSplit = random.nextBoolean();
            document.append(isSplit ? "{\n" : "{")
                    .append(mapper.writeValueAsString(note).substring(1));
            line += isSplit ? 1 : 0;
        }
        Files.writeString(file, document + "]");

        assertThat(Json.from(file).read(Note.class).located().toList()).isEqualTo(expected);
    }

    @Test
    void brokenSyntaxAmongManyElementsFailsAtItsLine() throws IOException {
        String good = "{\"age\":1},\n".repeat(50);
        for (String broken : List.of(
                "{\"age\":\"1}",
                "{\"age\":1\"}",
                "{\"age\":[1}",
                "{\"age\":1]",
                "{\"age\":1}}",
                "{\"age\":1\\}",
                "{\"age\":1,\"a\":\"x\ny\"}",
                "{\"age\":1,\"a\":" + "[".repeat(499) + "]".repeat(499) + "}")) {
            JsonReader reader = from("[" + good + broken + ",\n" + good + broken + ",\n" + good + "{\"age\":1}]");
            assertThatThrownBy(reader.arrayAt("").skipBadRecords().read(Person.class)::count, broken)
                    .hasMessageContaining("line 51");
        }
    }

    @Test
    void readsSeveralDocumentsFromOnePackedFile() throws IOException {
        Path file = folder.resolve("trail.json.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write("\uFEFF{\"Records\":[{\"age\":1},{\"age\":2}]}\n{\"Records\":[]}{\"Records\":[{\"age\":3}]}"
                    .getBytes(UTF_8));
        }
        assertThat(Json.from(file)
                        .arrayAt("/Records")
                        .read(Person.class)
                        .map(Person::age)
                        .toList())
                .containsExactly(1, 2, 3);
        assertThat(from("[{\"a\":1,\"b\":2}]").arrayAt("").only("/b").read().toList())
                .hasToString("[{\"b\":2}]");
    }

    @Test
    void anElementOfTheWrongTypeIsOneBadRecord() throws IOException {
        JsonReader reader = from("[\n{\"age\": 1},\n{\n\"age\": 3.7\n},\n7,\n{\"age\": 2}\n]")
                .arrayAt("");
        assertThatThrownBy(() -> reader.read(Person.class).count()).hasMessageContainingAll("line 3", "at /age", "3.7");
        List<BadRecord> bad = new ArrayList<>();
        assertThat(reader.skipBadRecords(bad::add).read(Person.class).toList())
                .containsExactly(new Person(1), new Person(2));
        assertThat(bad)
                .extracting(BadRecord::line, BadRecord::text)
                .containsExactly(tuple(3L, "{\n\"age\": 3.7\n}"), tuple(6L, "7"));
    }

    @Test
    void aFailingFunctionIsGivenItsElementsLine() throws IOException {
        JsonReader reader = from("[\n{\"age\": 1},\n{\"age\": 0}]").arrayAt("");
        assertThatThrownBy(() -> reader.read(Person.class).map(p -> 1 / p.age()).toList())
                .hasMessageContaining("line 3")
                .hasCauseInstanceOf(ArithmeticException.class);
    }

    @Test
    void aDocumentCutShortAnywhereNeverLooksComplete() throws IOException {
        String text = "{\"rows\": [{\"age\": 1}, 22, \"x\"], \"next\": true}";
        for (int length = 0; length < text.length(); length++) {
            JsonReader reader = from(text.substring(0, length)).arrayAt("/rows").skipBadRecords();
            assertThatThrownBy(() -> reader.read().count())
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContaining("line 1");
        }
    }

    @Test
    void aMissingArrayIsNamed() throws IOException {
        for (String text :
                List.of("{\"Rows\": []}", "{\"rows\": {}}", "{\"rows\": null}", "[]", "7", "{\"rows\": [1]} {}")) {
            JsonReader reader = from(text).arrayAt("/rows").skipBadRecords();
            assertThatThrownBy(() -> reader.read().count()).hasMessageContainingAll("array", "\"/rows\"");
        }
    }

    @Test
    void theRecordLimitHoldsForElementsAndNotForTheDocument() throws IOException {
        String text = "{\"other\":\"" + "x".repeat(90_000) + "\",\"rows\":[1,\n\"" + "y".repeat(20_000) + "\"]}";
        assertThat(from(text).arrayAt("/rows").maxRecordBytes(20_002).read().count())
                .isEqualTo(2);
        for (int limit : new int[] {100, 20_001}) {
            assertThatThrownBy(() -> from(text)
                            .arrayAt("/rows")
                            .maxRecordBytes(limit)
                            .read()
                            .count())
                    .hasMessageContainingAll("line 2", "maxRecordBytes");
        }
    }
}
