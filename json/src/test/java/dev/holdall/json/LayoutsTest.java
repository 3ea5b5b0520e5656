package dev.holdall.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdall.Located;
import dev.holdall.io.BadRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;

/** Records that share lines, span lines, or are the elements of a file's one array. Single quotes stand for double ones. */
class LayoutsTest {
    private static final JsonMapper JACKSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    record Id(int id) {}

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(folder, "in", ".json"), json(text));
    }

    private static String json(String text) {
        return text.replace('\'', '"').replace('|', '\n');
    }

    private Path compressed(Path plain) throws IOException {
        Path file = plain.resolveSibling(plain.getFileName() + ".gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            Files.copy(plain, out);
        }
        return file;
    }

    private List<JsonReader> everyWay(Path file) throws IOException {
        List<JsonReader> readers = new ArrayList<>(List.of(Json.from(compressed(file))));
        IntStream.rangeClosed(1, (int) Files.size(file))
                .forEach(size -> readers.add(Json.from(file).blockSize(size)));
        return readers;
    }

    private static List<JsonNode> valuesOf(String text) {
        List<JsonNode> values = new ArrayList<>();
        try (var parser = JACKSON.createParser(text)) {
            while (parser.nextToken() != null) {
                values.add(JACKSON.readTree(parser));
            }
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':1}{'id':2}{'id':3}",
                "{'id':1} {'id':2}|{'id':3}\t{'id':4}|",
                "{|  'id': 1|}|{|  'id': 2,|  'a': [|    {}|  ]|}|{'id':3}",
                "\uFEFF{\r|\t'id': 1\r|}\r|\r|{\r|\t'id': 2\r|}",
                "{|  'id': 1|}",
                "\uFEFF{'id':1}\uFEFF{|  'id': 2|}\uFEFF{'id':3}|\uFEFF{'id':4}",
                "\036{'id':1}|\036{|  'id': 2|}|\036{'id':3}\036{'id':4}|",
                "\036[|  {'id':1},|  {'id':2}|]|",
                "  {|    'id': 1|  }|  {|    'id': 2|  }|",
                "{|'id':|1,|'a': [|{'b':1},|{'b':2}|]|}|{'id':2|,'c':3|}",
                "{'id':1,'s':'}{'}{'id':2,'s':'}{\\'id\\\\'}{'id':3}",
                "[{'id':1},{'id':2}]",
                "\uFEFF [|  {|    'id': 1|  },|  {'id': 2}|]||",
                "[{'id':1},|{'id':2}|,{'id':3}]",
                "[ ]|"
            })
    void eachLayoutGivesJacksonsValuesAtEveryBlockSize(String text) throws IOException {
        List<JsonNode> values = valuesOf(json(text).replaceAll("[\uFEFF\036]", ""));
        List<JsonNode> trees =
                values.get(0).isArray() ? List.copyOf(values.get(0).values()) : values;
        List<Id> ids =
                trees.stream().map(tree -> new Id(tree.get("id").intValue())).toList();
        for (JsonReader reader : everyWay(file(text))) {
            assertThat(reader.read().toList()).isEqualTo(trees);
            assertThat(reader.read(Id.class).toList()).isEqualTo(ids);
            assertThat(reader.mapper(builder -> builder).read().count()).isEqualTo(ids.size());
            if (!ids.isEmpty()) {
                assertThat(Json.toTable(reader.read()).as(Id.class).toList()).isEqualTo(ids);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"[4,5]|[6]", "[4,5]", "[{'a':1}]|[{'a':2}]|", "[]|[]", "[1][2]", "[|  1|]|null|7|'a'|{}{}"})
    void otherArraysAreRecords(String text) throws IOException {
        for (JsonReader reader : everyWay(file(text))) {
            assertThat(reader.read().toList()).isEqualTo(valuesOf(json(text)));
        }
    }

    @Test
    void anArrayStaysWholeForATypeThatIsOne() throws IOException {
        JsonReader reader = Json.from(file("[{'id':1},{'id':2}]"));
        assertThat(reader.read(new TypeReference<List<Id>>() {}).toList())
                .containsExactly(List.of(new Id(1), new Id(2)));
        assertThat(reader.read(Id[].class).count()).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '^',
            value = {
                "{'id':1}|{'id':|{'id':2}|{'id':3}; 2",
                "{'id':1}|{'id':9,'a':[|{'id':2}|{'id':3}; 2",
                "{'id':9,|{'id':1}|{'id':'x|{'id':2}|{'id':3}; 1 3",
                "{'id':1}|{'a':{'b':|{'id':2}|}}x|{'id':3}; 2 4",
                "{'id':1}|{'id':9,| {'id':2}|\t{'id':3}; 2",
                "[INFO] up|{'id':1}|{'id':9} oops|7|{'id':2}{'id':3}; 1 3 4",
                "[{'id':9},{'i|[{'id':9}]|{'id':1}|{'id':2}|{'id':3}; 1 2",
                "{'id':'cut{'id':1}{'id':2}{'id':3}{'id; 1 1",
                "{'id':9{'id':1}{'i{'id':2}|{'a':[7],{'id':3}|; 1 1 2",
                "{'a':{'id':9}|{'a':[7,{'id':9}|{'id':1}|{'a':'x {'id':9}'}|{'id':2}{'id':3}; 1 2 4",
                "{'id':1}{'1':true}{'id':2}{'id':3}; 1",
                "{|  'id': 1|}|{|  'id': oops,|  'a': [|    {'id':9}|  ]|}|{|  'id': 2|}|{'id':3}; 4",
                "{|  'id': 9|  'a': {'id':9}|}|{|  'id': 1|}|{|  'id': 9,|{|  'id': 2|}|{'id':3}; 1 8",
                "{|'id': 'x',|'a': [|{'id':9}|]|}|{'id':1}{'id':2}{'id':3}; 1"
            })
    void aBrokenRecordHarmsNoNeighbourAtAnyBlockSize(String text, String badLines) throws IOException {
        List<Long> lines = Stream.of(badLines.split(" ")).map(Long::valueOf).toList();
        for (JsonReader reader : everyWay(file(text))) {
            List<BadRecord> bad = new ArrayList<>();
            assertThat(reader.skipBadRecords(bad::add)
                            .read(Id.class)
                            .map(Id::id)
                            .toList())
                    .containsExactly(1, 2, 3);
            assertThat(bad).map(BadRecord::line).containsExactlyInAnyOrderElementsOf(lines);
        }
    }

    @Test
    void linesCutAnywhereHarmNoOther() throws IOException {
        Random random = new Random(5);
        StringBuilder text = new StringBuilder();
        List<Integer> whole = new ArrayList<>();
        for (int id = 0; id < 12_000; id++) {
            String line = "{'id':" + id + ",'a':[{'b':'}{\\\\'},[1]],'c':{'d':null}}";
            boolean cut = random.nextInt(3) == 0;
            text.append(cut ? line.substring(0, 1 + random.nextInt(line.length() - 1)) : line)
                    .append('|');
            if (!cut) {
                whole.add(id);
            }
        }
        Path file = file(text.toString());
        for (int size : new int[] {997, 1 << 20}) {
            List<BadRecord> bad = new ArrayList<>();
            assertThat(Json.from(file)
                            .blockSize(size)
                            .skipBadRecords(bad::add)
                            .read(Id.class)
                            .map(Id::id)
                            .toList())
                    .isEqualTo(whole);
            assertThat(bad).hasSize(12_000 - whole.size());
        }
    }

    @Test
    void nulBytesFromACrashCostOnlyTheRecordThatTheyCutOff() throws IOException {
        Path file = file(
                "~{'id':1}|~{'id':2}~{'id':3}|{|  'id': 9~{'id':4}|{'id':'~{'id':5}|~".replace("~", "\0".repeat(11)));
        for (JsonReader reader : everyWay(file)) {
            List<BadRecord> bad = new ArrayList<>();
            assertThat(reader.skipBadRecords(bad::add)
                            .read(Id.class)
                            .map(Id::id)
                            .toList())
                    .containsExactly(1, 2, 3, 4, 5);
            assertThat(bad).map(BadRecord::line).containsExactlyInAnyOrder(3L, 5L);
            assertThat(bad).allMatch(record -> record.reason().contains("NUL"));
        }
    }

    @Test
    void damagedTextGivesTheSameRecordsAtAnyBlockSize() throws IOException {
        List<String> parts = List.of(
                "{'a':1}",
                "{'a':1}|",
                "{|  'a': [|    {'b':1}|  ]|}|",
                "[2]",
                "|",
                "\r|",
                " ",
                "{",
                "}",
                "[",
                "]",
                ",",
                ":",
                "'",
                "'a'",
                "\\",
                "7",
                "x",
                "#",
                "{'a':",
                "|",
                "{|",
                ",|",
                "  ",
                "|}");
        Random random = new Random(9);
        for (int round = 0; round < 400; round++) {
            String text =
                    "0|" + random.ints(12, 0, parts.size()).mapToObj(parts::get).collect(joining());
            Path file = file(text);
            List<String> whole = outcome(Json.from(file));
            for (int size : new int[] {3, 8, 21}) {
                assertThat(outcome(Json.from(file).blockSize(size))).as(text).isEqualTo(whole);
            }
        }
    }

    /** The records and the bad ones, with their lines. */
    private static List<String> outcome(JsonReader reader) {
        List<String> seen = new ArrayList<>();
        List<Located<JsonNode>> records = reader.skipBadRecords(
                        bad -> seen.add(bad.line() + " bad " + bad.text().strip()))
                .read()
                .located()
                .toList();
        records.forEach(record -> seen.add(record.line() + " " + record.value()));
        return seen.stream().sorted().toList();
    }

    @Test
    void aRecordHasItsFirstLineAndIsWrittenOnOne() throws IOException {
        Path file = file("{|  'id': 1|}|{|  'id': 2,|  's': 'a b'|}");
        assertThat(Json.from(file).read().located().toList()).map(Located::line).containsExactly(1L, 4L);
        Path out = folder.resolve("out.json");
        Json.from(file).read().write(Json.to(out.toString()));
        assertThat(out).hasContent(json("{'id':1}|{'id':2,'s':'a b'}"));

        assertThatThrownBy(() ->
                        Json.from(file("{}|{|  'a': 1,|  'b': 1 2|}")).read().count())
                .hasMessageContainingAll(", line 2:", "line 3 of the record");
    }

    @Test
    void filesOfManyBlocksStreamPastTheRecordLimit() throws IOException {
        Lines lines = new Lines(11);
        List<JsonNode> trees = IntStream.range(0, 6000)
                .<JsonNode>mapToObj(i -> JACKSON.createObjectNode()
                        .put(i < 3000 ? "id" : "0", i)
                        .put("pad", "x".repeat(150))
                        .set("value", JACKSON.readTree(new String(lines.clean(JsonNode.class), UTF_8))))
                .toList();
        String pretty = trees.stream().map(JsonNode::toPrettyString).collect(joining("\n"));
        for (String text : List.of(
                trees.stream().map(JsonNode::toString).collect(joining()),
                trees.stream().map(JsonNode::toString).collect(joining(" ")),
                pretty,
                pretty.indent(20),
                trees.stream().map(JsonNode::toString).collect(joining(",", "[", "]")),
                trees.stream().map(JsonNode::toPrettyString).collect(joining(",\n", "[", "]")))) {
            Path file = Files.write(folder.resolve("large.json"), text.getBytes(UTF_8));
            List<JsonNode> values = valuesOf(Files.readString(file));
            List<JsonNode> expected =
                    values.size() == 1 ? List.copyOf(values.get(0).values()) : values;
            JsonReader stream = Json.from(new ByteArrayInputStream(Files.readAllBytes(file)));
            for (JsonReader reader : List.of(Json.from(file).blockSize(400_000), Json.from(compressed(file)), stream)) {
                assertThat(reader.maxRecordBytes(50_000).read().toList())
                        .hasSize(6000)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aValueThatIsStillBeingWrittenIsLeftOut() throws IOException {
        for (String text : List.of("{|  'id': 1|}|{|  'id': 2|", "{'id':1}{'id':2", "{'id':1}|{'id':2")) {
            Path file = file(text);
            for (JsonReader reader : everyWay(file)) {
                assertThat(reader.completeLinesOnly().read(Id.class).toList()).containsExactly(new Id(1));
            }
            var listed = Json.from(file).read(Id.class);
            Files.writeString(file, "}\n", StandardOpenOption.APPEND);
            assertThat(listed.toList()).containsExactly(new Id(1));
        }
    }

    @Test
    void theValuesOfAnObjectAreRecords() throws IOException {
        Path file = file("{'n':{'id':9},'projects':{|'a':{'id':1},|'b':7,|'c':{'id':2}},'z':[]}{'projects':{}}");
        for (JsonReader reader : everyWay(file)) {
            List<BadRecord> bad = new ArrayList<>();
            assertThat(reader.membersAt("/projects")
                            .skipBadRecords(bad::add)
                            .read(Id.class)
                            .toList())
                    .containsExactly(new Id(1), new Id(2));
            assertThat(bad).extracting(BadRecord::line, BadRecord::text).containsExactly(tuple(3L, "7"));
        }
        assertThat(Json.from(file("{'a':1,'b':'x','c':[]}"))
                        .membersAt("")
                        .read()
                        .toList())
                .hasToString("[1, \"x\", []]");
    }

    @Test
    void adviceOnDocumentsWorks() throws IOException {
        JsonReader document = Json.from(
                        file("{'rows':[" + "{'id':1},".repeat(40_000) + "{'id':1}],'byName':{'a':{'id':2}}}"))
                .maxRecordBytes(1000);
        assertThatThrownBy(document.read()::count).hasMessageContainingAll("maxRecordBytes", "arrayAt(", "membersAt(");
        assertThatThrownBy(document.membersAt("/rows").read()::count).hasMessageContaining("arrayAt(");
        assertThat(document.arrayAt("/rows").read().count()).isEqualTo(40_001);
        assertThatThrownBy(document.arrayAt("/byName").read()::count).hasMessageContaining("membersAt(");
        assertThat(document.membersAt("/byName").read(Id.class).toList()).containsExactly(new Id(2));

        JsonReader pages = Json.from(file("[{'id':1}]|[{'id':2}]"));
        assertThatThrownBy(pages.read(Id.class)::count).hasMessageContaining("arrayAt(\"\")");
        assertThat(pages.arrayAt("").read(Id.class).count()).isEqualTo(2);

        JsonReader longPages = Json.from(file("[" + "{'id':1},".repeat(120_000) + "{'id':1}]|[{'id':2}]"));
        assertThatThrownBy(longPages.read()::count).hasMessageContainingAll("arrayAt(\"\")", "ArrayNode.class");
        assertThat(longPages.arrayAt("").read().count()).isEqualTo(120_002);
        assertThat(longPages.read(ArrayNode.class).count()).isEqualTo(2);
    }

    @Test
    void theElementsOfALongArrayKeepTheirLinesAndItsSyntaxIsChecked() throws IOException {
        Random random = new Random(3);
        StringBuilder text = new StringBuilder("[{'id':0}");
        List<Long> lines = new ArrayList<>(List.of(1L));
        long line = 1;
        for (int id = 1; id < 20_000; id++) {
            int before = random.nextInt(3);
            int inside = random.nextInt(2);
            lines.add(line += before);
            line += inside;
            text.append(",")
                    .append("\r|".repeat(before))
                    .append("{'id':")
                    .append(id)
                    .append("|".repeat(inside));
            text.append(",'s':'")
                    .append("]}".repeat(id % 5000 == 0 ? 40_000 : 1))
                    .append("'}");
        }
        List<Located<Id>> read = Json.from(file(text + ",7,{'id':'x'},{'id':20000}]"))
                .skipBadRecords(bad -> {})
                .read(Id.class)
                .located()
                .toList();
        lines.add(line);
        assertThat(read.stream().map(Located::line).toList()).isEqualTo(lines);
        assertThat(read.get(20_000).value()).isEqualTo(new Id(20_000));

        for (String broken : List.of(",{'id':1 2}]", ",{'id':1]]", ",{'id':tru}]", "{'id':1}]", ",,{}]", ",{'id'")) {
            assertThatThrownBy(Json.from(file(text + broken)).skipBadRecords().read()::count)
                    .hasMessageContaining("line " + line + ":");
        }
    }

    @Test
    void anArrayThatIsCutShortFailsTheJob() throws IOException {
        assertThatThrownBy(Json.from(file("[|{'id':1},|{'id'")).skipBadRecords().read()::count)
                .hasMessageContainingAll("line 3", "end-of-input");
    }
}
