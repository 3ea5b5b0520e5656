package dev.holdall.json;

import dev.holdall.Bag;
import dev.holdall.function.Fn;
import dev.holdall.io.WriteOptions;
import dev.holdall.json.internal.bind.Target;
import dev.holdall.json.internal.describe.TreeProfile;
import dev.holdall.json.internal.mapper.JacksonVersions;
import dev.holdall.json.internal.mapper.JsonSettings;
import dev.holdall.json.internal.table.TreeTable;
import dev.holdall.spi.format.ReadOptions;
import dev.holdall.table.Schema;
import dev.holdall.table.Table;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/**
 * Reads JSON in any layout, and writes JSON Lines. {@link dev.holdall.io.FileInput} describes how files are named and
 * found, and {@link JsonReader} how records become values.
 */
public final class Json {
    private Json() {}

    /** Each record as a tree. Short for {@code from(files).read()}. */
    public static Bag<JsonNode> read(String files) {
        return from(files).read();
    }

    /** Each record as a {@code type}, of which only the declared fields are built. Short for {@code from(files).read(type)}. */
    public static <T> Bag<T> read(String files, Class<T> type) {
        return from(files).read(type);
    }

    /** Each record as a generic type. Short for {@code from(files).read(type)}. */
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

    /** A reader of a stream, such as standard input, which one action can read. It is not closed. */
    public static JsonReader from(InputStream stream) {
        return new JsonReader(ReadOptions.of(stream));
    }

    public static JsonReader from(Path... files) {
        return new JsonReader(ReadOptions.of(files));
    }

    /**
     * A function that parses one JSON value as {@link #read(String, Class)} would, for {@link Bag#parse} or {@link
     * Bag#map}. It throws {@link IllegalArgumentException} where a reader would find a bad record. Thread-safe, and fastest
     * when it is made once.
     */
    public static <T> Fn<String, T> parser(Class<T> type) {
        return withoutFiles().parser(Target.of(type));
    }

    /** Like {@link #parser(Class)}, for a generic type. */
    public static <T> Fn<String, T> parser(TypeReference<T> type) {
        return withoutFiles().parser(Target.of(type));
    }

    /**
     * Like {@link #parser(Class)}, with a reader's settings for values, as in {@code json -> json.zone(zone)}. Settings for
     * files and bad records have no effect, and {@code arrayAt} and {@code membersAt} are refused.
     */
    public static <T> Fn<String, T> parser(Class<T> type, UnaryOperator<JsonReader> settings) {
        return settings.apply(withoutFiles()).parser(Target.of(type));
    }

    /** Like {@link #parser(Class, UnaryOperator)}, for a generic type. */
    public static <T> Fn<String, T> parser(TypeReference<T> type, UnaryOperator<JsonReader> settings) {
        return settings.apply(withoutFiles()).parser(Target.of(type));
    }

    /** A reader looks for its files only when it makes a bag. */
    private static JsonReader withoutFiles() {
        return from("(text)");
    }

    /** Short for {@code describe(read(files))}. */
    public static JsonDescription describe(String files) {
        return describe(read(files));
    }

    /**
     * Finds every path of these trees, inside arrays too, with its types, presence and examples. It is an action that
     * takes one pass and bounded memory: an object whose keys are data, such as ids, is described as one map.
     */
    public static JsonDescription describe(Bag<? extends @Nullable JsonNode> trees) {
        return new JsonDescription(TreeProfile.of(trees));
    }

    /**
     * An output of one line for each element or row. {@link dev.holdall.io.FileOutput} describes how files are named.
     */
    public static JsonOutput to(String path) {
        JacksonVersions.check();
        return new JsonOutput(WriteOptions.of(path), JsonSettings.DEFAULT);
    }

    /**
     * Objects as rows, with a column for each key that any of them has, in the order of first appearance. Nested objects
     * are structs and arrays are lists, and each column gets a type that holds all its values without loss. Where no type does, as
     * for a number here and an object there, the column is {@link dev.holdall.table.ColumnType#JSON}.
     *
     * <p>The columns are found in one pass over the bag, when they are first needed. More than {@value Schema#MAX_COLUMNS}
     * are refused. If the bag comes straight from a reader, a function over rows needs no such pass for strings, booleans
     * and nulls, nor for numbers that it reads with {@code getInt}, {@code getLong} or {@code getDouble}.
     */
    public static Table toTable(Bag<? extends @Nullable JsonNode> bag) {
        return toTable(bag, Schema.MAX_COLUMNS);
    }

    /** Like {@link #toTable(Bag)}, with another limit. */
    public static Table toTable(Bag<? extends @Nullable JsonNode> bag, int maxColumns) {
        JacksonVersions.check();
        return TreeTable.of(bag, maxColumns);
    }
}
