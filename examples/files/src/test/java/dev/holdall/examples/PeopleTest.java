package dev.holdall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.local.LocalEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PeopleTest {
    private static final Pattern COUNT = Pattern.compile("(?m)^\\W*(\\w+)\\W+(\\d+)\\W*?$");

    @TempDir
    Path folder;

    private String run() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (LocalEngine engine = LocalEngine.builder().build()) {
            People.run(folder, engine, new PrintStream(printed, true, UTF_8));
        }
        return printed.toString(UTF_8);
    }

    @Test
    void bagAndTableGiveTheTenThatALoopFindsOnEveryRun() throws IOException {
        String printed = run();
        assertThat(run()).isEqualTo(printed);

        Map<String, Integer> counts = new HashMap<>();
        for (int file = 0; file < 10; file++) {
            for (String line : Files.readAllLines(
                    folder.resolve("data").toFile().listFiles()[file].toPath())) {
                JsonNode person = JsonMapper.shared().readTree(line);
                assertThat(person.at("/credit-card/expiration-date").isString()).isTrue();
                if (person.get("age").intValue() > 30) {
                    counts.merge(person.get("occupation").stringValue(), 1, Integer::sum);
                }
            }
        }
        List<String> ten = counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(10)
                .map(entry -> entry.getKey() + " " + entry.getValue())
                .toList();
        int over30 = counts.values().stream().mapToInt(Integer::intValue).sum();

        assertThat(printed).contains("People in all: 10000", "Wrote " + over30 + " people");
        assertThat(countsIn(printed.substring(0, printed.indexOf("Wrote")))).isEqualTo(ten);
        assertThat(countsIn(printed.substring(printed.indexOf("The same ten")))).isEqualTo(ten);
    }

    private static List<String> countsIn(String text) {
        return COUNT.matcher(text)
                .results()
                .map(row -> row.group(1) + " " + row.group(2))
                .toList();
    }
}
