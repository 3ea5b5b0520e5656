package dev.holdall.examples;

import dev.holdall.Pair;
import dev.holdall.engine.Engine;
import dev.holdall.json.Json;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/**
 * Prints the ten commonest values of one field in JSON Lines files: {@code examples/run top FILES... POINTER}. A dash for
 * the files is standard input.
 */
public final class Top {
    private Top() {}

    public static void main(String[] args) {
        Example.run(
                args,
                "top FILES... POINTER",
                2,
                Integer.MAX_VALUE,
                (arguments, engine) -> run(arguments, engine, System.out));
    }

    static void run(List<String> arguments, Engine engine, PrintStream out) {
        List<String> files = arguments.subList(0, arguments.size() - 1);
        String pointer = arguments.get(files.size());
        if (!pointer.startsWith("/")) {
            throw new Example.Usage("POINTER is a JSON Pointer, with a slash before each key: /op or /repo/name");
        }
        List<Pair<JsonNode, Long>> top = (files.equals(List.of("-")) ? Json.from(System.in) : Json.from(files))
                .only(pointer)
                .read()
                .on(engine)
                .map(record -> record.at(pointer))
                .frequencies()
                .topK(10, Pair::value)
                .toList();

        for (Pair<JsonNode, Long> entry : top) {
            out.printf(Locale.ROOT, "%s %d%n", label(entry.key()), entry.value());
        }
    }

    /** A string without its quotes. It keeps its escapes, so that it stays on one line and cannot steer a terminal. */
    private static String label(JsonNode value) {
        if (value.isMissingNode()) {
            return "(missing)";
        }
        String json = value.toString();
        return value.isString() && json.length() > 2 ? json.substring(1, json.length() - 1) : json;
    }
}
