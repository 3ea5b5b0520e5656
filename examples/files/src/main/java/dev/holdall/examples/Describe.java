package dev.holdall.examples;

import dev.holdall.csv.Csv;
import dev.holdall.engine.Engine;
import dev.holdall.json.Json;
import dev.holdall.json.JsonDescription;
import dev.holdall.json.JsonReader;
import dev.holdall.text.Text;
import java.io.File;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A first look at unknown files: {@code examples/run describe FILES... [POINTER]}. For JSON it prints each path and the Java
 * records that read them, and for CSV a profile of each column. POINTER names the array that holds a document's records.
 */
public final class Describe {
    private static final Pattern JSON_NAME = Pattern.compile("(?i).*\\.(json|jsonl|ndjson|geojson)(\\.\\w+)?");
    private static final Pattern CSV_NAME = Pattern.compile("(?i).*\\.(csv|tsv)(\\.\\w+)?");

    private Describe() {}

    public static void main(String[] args) {
        Example.run(
                args,
                "describe FILES... [POINTER]",
                1,
                Integer.MAX_VALUE,
                (arguments, engine) -> run(arguments, engine, System.out));
    }

    static void run(List<String> arguments, Engine engine, PrintStream out) {
        int last = arguments.size() - 1;
        if (last > 0 && isPointer(arguments.get(last))) {
            describeJson(Json.from(arguments.subList(0, last)).arrayAt(arguments.get(last)), engine, out);
        } else if (isJson(arguments.get(0), engine)) {
            describeJson(Json.from(arguments), engine, out);
        } else {
            out.println(Csv.from(arguments).read().on(engine).describe().preview(Integer.MAX_VALUE));
        }
    }

    /** A shell turns a pattern into many files, whose names may begin with a slash too. */
    private static boolean isPointer(String argument) {
        return argument.isEmpty() || (argument.startsWith("/") && !new File(argument).exists());
    }

    private static void describeJson(JsonReader reader, Engine engine, PrintStream out) {
        JsonDescription description = Json.describe(reader.read().on(engine));
        out.printf(Locale.ROOT, "%s%n%n%s", description, description.javaRecords("Event"));
    }

    /** By the name if that tells, and otherwise by the first character. */
    private static boolean isJson(String files, Engine engine) {
        if (JSON_NAME.matcher(files).matches() || CSV_NAME.matcher(files).matches()) {
            return JSON_NAME.matcher(files).matches();
        }
        return Text.from(files).read().on(engine).filter(line -> !line.isBlank()).take(1).stream()
                .anyMatch(line -> line.strip().startsWith("{") || line.strip().startsWith("["));
    }
}
