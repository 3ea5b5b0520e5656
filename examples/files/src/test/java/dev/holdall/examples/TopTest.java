package dev.holdall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.local.LocalEngine;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class TopTest {
    private static List<String> top(String... arguments) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (LocalEngine engine = LocalEngine.builder().build()) {
            Top.run(List.of(arguments), engine, new PrintStream(printed, true, UTF_8));
        }
        return printed.toString(UTF_8).lines().toList();
    }

    @Test
    void countsValuesOfAnyKindAndTheRecordsWithoutOne(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("events.json"),
                "{\"a\":{\"b\":\"two\\nlines\"}}\n".repeat(4)
                        + "{\"a\":{\"b\":[1]}}\n".repeat(3)
                        + "{\"a\":7}\n".repeat(2)
                        + "{\"a\":{\"b\":null}}");
        assertThat(top(folder.toString(), "/a/b")).containsExactly("two\\nlines 4", "[1] 3", "(missing) 2", "null 1");
    }

    @Test
    void aDashIsStandardInput() {
        InputStream usual = System.in;
        System.setIn(
                new ByteArrayInputStream("{\"status\":200}\n{\"status\":404}\n{\"status\":404}\n".getBytes(UTF_8)));
        try {
            assertThat(top("-", "/status")).containsExactly("404 2", "200 1");
        } finally {
            System.setIn(usual);
        }
    }

    @Test
    void aBareKeyIsToldHowToBecomeAPointer() {
        assertThatThrownBy(() -> top("events.json", "op"))
                .isInstanceOf(Example.Usage.class)
                .hasMessageContaining("/op");
    }

    @Test
    @EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
    void mongoOperations() {
        assertThat(top(System.getProperty("holdall.data") + "/json/mongo-profiles.json", "/op"))
                .startsWith("insert 1190", "query 317")
                .hasSize(4);
    }

    @Test
    void takesTheFilesThatAShellMakesOfAPattern(@TempDir Path folder) throws IOException {
        Path a = Files.writeString(folder.resolve("a.json"), "{\"op\":1}");
        Path b = Files.writeString(folder.resolve("b.json"), "{\"op\":1}");
        assertThat(top(a.toString(), b.toString(), "/op")).containsExactly("1 2");
    }
}
