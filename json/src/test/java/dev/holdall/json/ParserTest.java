package dev.holdall.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.holdall.function.Fn;
import dev.holdall.io.BadRecord;
import dev.holdall.text.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

class ParserTest {
    record Login(int age) {}

    @Test
    void jsonInsideLogLinesIsAccountedForAtEveryBlockSize(@TempDir Path folder) throws Exception {
        String text = "I {\"age\":1}\nI {\"age\":3.7}\nW oops\nI  {\"AGE\": 2} \nI {\"age\":1}{\"age\":1}\nI ";
        Path file = Files.writeString(folder.resolve("app.log"), text);
        Fn<String, Login> parser = Json.parser(Login.class);
        for (int size = 1; size <= text.length(); size++) {
            List<BadRecord> bad = new ArrayList<>();
            assertThat(Text.from(file)
                            .blockSize(size)
                            .read()
                            .map(line -> line.substring(2))
                            .parse(parser, bad::add)
                            .toList())
                    .containsExactly(new Login(1), new Login(2));
            assertThat(bad)
                    .extracting(BadRecord::line, BadRecord::text)
                    .containsExactlyInAnyOrder(
                            tuple(2L, "{\"age\":3.7}"),
                            tuple(3L, "oops"),
                            tuple(5L, "{\"age\":1}{\"age\":1}"),
                            tuple(6L, ""));
        }
    }

    @Test
    void agreesWithJacksonOnAnyValue() throws Exception {
        Lines lines = new Lines(3);
        Fn<String, JsonNode> parser = Json.parser(JsonNode.class);
        Parsers<JsonNode> reader = Parsers.of(JsonNode.class);
        for (int i = 0; i < 2000; i++) {
            byte[] line = lines.clean(JsonNode.class);
            assertThat(parser.apply("\n" + new String(line, UTF_8)))
                    .isEqualTo(reader.jackson(line).value());
        }
    }

    @Test
    void refusesWhatItWouldChangeAndNamesNoSettingOfReaders() {
        Fn<String, JsonNode> parser = Json.parser(JsonNode.class);
        for (String text : new String[] {"\"\uD800\"", "[1\n2]", "{}\n{}", "\"a\nb\"", "\"\\x22\"", null}) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> parser.apply(text))
                    .withMessageNotContaining("hexEscapes");
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void canBeSentToAnotherJvm() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(Json.parser(new TypeReference<List<Login>>() {}));
        }
        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(((Fn<String, List<Login>>) copy).apply("[{\"age\":4}]")).containsExactly(new Login(4));
    }

    @Test
    void takesTheSettingsThatItsMessagesName() throws Exception {
        record Visit(Instant at, Integer age) {}
        String text = "{\"at\":\"01/02/2024 10:00\",\"age\":\"-\"}";
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Json.parser(Visit.class).apply(text))
                .withMessageContaining("dateFormat(");

        Fn<String, Visit> parser = Json.parser(
                Visit.class,
                json -> json.dateFormat("d/M/yyyy HH:mm")
                        .zone(ZoneOffset.ofHours(1))
                        .nullValues("-"));
        assertThat(parser.apply(text)).isEqualTo(new Visit(Instant.parse("2024-02-01T09:00:00Z"), null));
        assertThat(Json.parser(new TypeReference<List<String>>() {}, JsonReader::hexEscapes)
                        .apply("[\"\\x22\"]"))
                .containsExactly("\"");
        assertThatIllegalArgumentException().isThrownBy(() -> Json.parser(Visit.class, json -> json.arrayAt("/rows")));
    }
}
