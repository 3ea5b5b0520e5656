package dev.holdall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.local.LocalEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescribeTest {
    @TempDir
    Path folder;

    private String describe(String name, String text, String... more) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(more));
        arguments.add(0, Files.writeString(folder.resolve(name), text).toString());
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (LocalEngine engine = LocalEngine.builder().build()) {
            Describe.run(arguments, engine, new PrintStream(printed, true, UTF_8));
        }
        return printed.toString(UTF_8);
    }

    @Test
    void jsonIsKnownByItsNameOrItsStart() throws IOException {
        assertThat(describe("a.jsonl", "{\"id\":1}")).contains("1 record", "/id", "record Event(long id)");
        assertThat(describe("app.log", "\n{\"id\":1}{\"id\":2}")).contains("2 records");
        assertThat(describe("doc.json", "{\"rows\":[{\"id\":1}]}", "/rows")).contains("record Event(long id)");
    }

    @Test
    void takesTheFilesThatAShellMakesOfAPattern() throws IOException {
        String document = "{\"rows\":[{\"id\":1},{\"id\":2}]}";
        String other = Files.writeString(folder.resolve("b.json"), document).toString();

        assertThat(describe("a.json", document, other)).contains("2 records", "/rows/[]/id");
        assertThat(describe("a.json", document, other, "/rows")).contains("4 records");
    }

    @Test
    void allElseIsCsv() throws IOException {
        assertThat(describe("sales.txt", "city,units\nOslo,3\nPune,5\n").replaceAll(" +", " "))
                .contains("| units | int | 0 | 2 | 3 | 5 | 4.0 |");
    }
}
