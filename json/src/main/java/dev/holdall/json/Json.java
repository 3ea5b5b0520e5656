package dev.holdall.json;

import dev.holdall.Bag;
import dev.holdall.io.ReadOptions;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/**
 * Reads and writes JSON, by default with one record to a line. {@link dev.holdall.io.FileInput} tells how files are named
 * and found, and {@link JsonReader} how records become values.
 */
public final class Json {
    private Json() {}

    /** Each line as a tree. Short for {@code from(files).read()}. */
    public static Bag<JsonNode> read(String files) {
        return from(files).read();
    }

    /** Each line as a {@code type}, of which only the declared fields are built. Short for {@code from(files).read(type)}. */
    public static <T> Bag<T> read(String files, Class<T> type) {
        return from(files).read(type);
    }

    /** Each line as a generic type. Short for {@code from(files).read(type)}. */
    public static <T> Bag<T> read(String files, TypeReference<T> type) {
        return from(files).read(type);
    }

    /** A reader of a path, a folder, a pattern or a URI. */
    public static JsonReader from(String files) {
        return from(List.of(files));
    }

    public static JsonReader from(List<String> files) {
        return new JsonReader(ReadOptions.of(files));
    }

    public static JsonReader from(Path... files) {
        return new JsonReader(ReadOptions.of(files));
    }
}
