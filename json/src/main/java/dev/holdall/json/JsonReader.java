package dev.holdall.json;

import dev.holdall.Bag;
import dev.holdall.function.Fn;
import dev.holdall.io.TextInput;
import dev.holdall.json.internal.bind.Target;
import dev.holdall.json.internal.mapper.JacksonVersions;
import dev.holdall.json.internal.mapper.JsonSettings;
import dev.holdall.json.internal.read.Container;
import dev.holdall.json.internal.read.JsonDocuments;
import dev.holdall.json.internal.read.JsonValues;
import dev.holdall.json.internal.read.Leniency;
import dev.holdall.json.internal.read.Mapping;
import dev.holdall.json.internal.read.TextParser;
import dev.holdall.json.internal.tree.Pointers;
import dev.holdall.spi.TimeOptions;
import dev.holdall.spi.format.ReadOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A reader of JSON, from {@link Json#from}. Immutable.
 *
 * <p>Each value in a file is a record: one to a line, pretty-printed, or concatenated objects with nothing between
 * them. A file that is one array of objects gives its elements, unless the type that is asked for is itself an array or
 * a collection.
 *
 * <p>Records are bound by Jackson's rules, with strict settings: a value that would be rounded or wrapped, and a
 * primitive that is null or missing, make a bad record. Where a component's exact key is absent, one that differs only
 * in case and punctuation is used. Other fields are validated and skipped. Trees keep each number as it is written.
 * Ordinary types and trees are built by Holdall's own parser, the tuned path, which gives the same values several times
 * faster; {@link Bag#explain} tells what is left to Jackson.
 */
public final class JsonReader extends TextInput<JsonReader> {
    private final JsonSettings settings;
    private final Leniency leniency;
    private final List<String> pointers;
    private final @Nullable Container container;

    JsonReader(ReadOptions options) {
        this(options, JsonSettings.DEFAULT, Leniency.NONE, List.of(), null);
        JacksonVersions.check();
    }

    private JsonReader(
            ReadOptions options,
            JsonSettings settings,
            Leniency leniency,
            List<String> pointers,
            @Nullable Container container) {
        super(options);
        this.settings = settings;
        this.leniency = leniency;
        this.pointers = pointers;
        this.container = container;
    }

    /** Makes {@code created_at} the exact key of a component such as {@code createdAt}, so that it wins over other spellings. */
    public JsonReader snakeCase() {
        return new JsonReader(options(), settings.withSnakeCase(), leniency, pointers, container);
    }

    /** Adjusts the strict mapper, after any earlier adjustment. All records then go through Jackson. */
    public JsonReader mapper(Fn<JsonMapper.Builder, JsonMapper.Builder> adjust) {
        return new JsonReader(options(), settings.adjustedBy(adjust), leniency, pointers, container);
    }

    /** How deep arrays and objects may nest, 500 by default. A deeper record is a bad record. */
    public JsonReader maxDepth(int depth) {
        return new JsonReader(options(), settings.withMaxDepth(depth), leniency, pointers, container);
    }

    /**
     * Keeps only the values at these JSON Pointers, such as {@code "/repo/name"}. Each pointer finds the same value as
     * in the whole tree, so an array keeps its positions, with null for elements that are left out.
     */
    public JsonReader only(String... pointers) {
        if (pointers.length == 0) {
            throw new IllegalArgumentException("only(...) needs at least one pointer");
        }
        for (String pointer : pointers) {
            Pointers.keys(pointer);
        }
        return new JsonReader(options(), settings, leniency, List.of(pointers), container);
    }

    /**
     * Reads documents of any size. The records are the elements of the array at this JSON
     * Pointer, where {@code ""} is a document that is itself an array. A file may hold several documents.
     *
     * <p>A document without that array, or with broken syntax, fails the job even when bad records are skipped, because
     * the start of its next record cannot be found.
     */
    public JsonReader arrayAt(String pointer) {
        return in(pointer, Container.Kind.ARRAY);
    }

    /** Like {@link #arrayAt}, where the records are the values of an object. Their keys are left out. */
    public JsonReader membersAt(String pointer) {
        return in(pointer, Container.Kind.OBJECT);
    }

    /**
     * Skips comments, which begin with {@code //}, {@code /*} or {@code #}, and the lines of a Markdown fence. One
     * thread then finds the records of a file, and all threads parse them.
     */
    public JsonReader skipComments() {
        return with(leniency.withComments());
    }

    /** Reads {@code \xHH} in a string as one byte of UTF-8, which is how nginx escapes by default. */
    public JsonReader hexEscapes() {
        return with(leniency.withHexEscapes());
    }

    /** The strings that stand for null wherever they are a value, such as {@code "-"}. By default there are none. */
    public JsonReader nullValues(String... spellings) {
        return with(leniency.withNullValues(List.of(spellings)));
    }

    /** Each record as a tree. */
    public Bag<JsonNode> read() {
        return read(Target.TREES);
    }

    /** Each record as a {@code type}: a record class, or anything else that Jackson can bind. */
    public <T> Bag<T> read(Class<T> type) {
        return read(Target.of(type));
    }

    /** Each record as a generic type, such as {@code new TypeReference<List<Long>>() {}}. */
    public <T> Bag<T> read(TypeReference<T> type) {
        return read(Target.of(type));
    }

    @Override
    protected JsonReader with(ReadOptions changed) {
        return new JsonReader(changed, settings, leniency, pointers, container);
    }

    private JsonReader with(Leniency changed) {
        return new JsonReader(options(), settings, changed, pointers, container);
    }

    private JsonReader in(String pointer, Container.Kind kind) {
        Pointers.keys(pointer);
        return new JsonReader(options(), settings, leniency, pointers, new Container(pointer, kind));
    }

    private <T> Bag<T> read(Target<T> target) {
        Mapping<T> mapping = mapping(target);
        return bag(
                "Json.read", container == null ? new JsonValues<>(mapping) : new JsonDocuments<>(mapping, container));
    }

    <T> Fn<String, T> parser(Target<T> target) {
        if (container != null) {
            throw new IllegalArgumentException(
                    "A parser gives one value for each string, so arrayAt and membersAt do not apply");
        }
        return new TextParser<>(mapping(target));
    }

    private <T> Mapping<T> mapping(Target<T> target) {
        if (!pointers.isEmpty() && !target.isTrees()) {
            throw new IllegalArgumentException("only(...) applies to trees, so end with read(). For " + target
                    + ", the type itself says which fields are read");
        }
        if (target.isTrees() && !options().times().equals(TimeOptions.NONE)) {
            throw new IllegalArgumentException("Trees keep times as they are written, so dateFormat, zone, epoch and "
                    + "year would do nothing. End with read(type), for a record that declares the times");
        }
        return new Mapping<>(target, settings.withTimes(options().times()), leniency, pointers);
    }
}
