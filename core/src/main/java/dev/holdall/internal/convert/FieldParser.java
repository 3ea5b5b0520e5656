package dev.holdall.internal.convert;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.types.FlatModel;
import dev.holdall.internal.types.JavaType;
import org.jspecify.annotations.Nullable;

/** Reads a field of a text format as one type: NA and its like are null, and a type with parts is JSON. */
public final class FieldParser {
    private final Parser parser;
    private final boolean takesNaN;

    /** Whether a word for null may be a value: NONE may be an enum's constant, a dash is a character, and NA is Base64. */
    private final boolean takesWords;

    /** For a type that {@link Converter#supports}. */
    public FieldParser(JavaType type) {
        Class<?> boxed = type.boxed();
        Parser scalar = Parser.find(boxed);
        this.parser = scalar != null
                ? scalar
                : (values, bytes, from, to) -> Converter.fromJson(Bytes.text(bytes, from, to), type);
        this.takesNaN = boxed == Double.class || boxed == Float.class;
        this.takesWords = boxed.isEnum() || boxed == Character.class || boxed == byte[].class;
    }

    /** Throws {@link IllegalArgumentException} unless text converts to each column. */
    public static void requireSupported(FlatModel model) {
        for (int i = 0; i < model.size(); i++) {
            if (!Converter.supports(model.type(i))) {
                throw new IllegalArgumentException(model.describe(i) + " has the type " + model.type(i)
                        + ", which no text converts to. Declare it as a String");
            }
        }
    }

    /** The value of text without padding, or null where that says there is none. */
    public @Nullable Object parse(TextValues values, byte[] bytes, int from, int to) {
        if (!TextValues.isMissing(bytes, from, to) && (takesNaN || !TextValues.isNaN(bytes, from, to))) {
            return parser.parse(values, bytes, from, to);
        }
        try {
            return takesWords ? parser.parse(values, bytes, from, to) : null;
        } catch (IllegalArgumentException notThatWord) {
            return null;
        }
    }
}
