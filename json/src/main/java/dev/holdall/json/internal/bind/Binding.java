package dev.holdall.json.internal.bind;

import dev.holdall.internal.fusion.RecordCode;
import dev.holdall.internal.types.JavaType;
import dev.holdall.json.internal.scan.Declined;
import dev.holdall.json.internal.scan.Field;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the tuned path builds one type: the fields to find in a value, and the decoder of what is found. */
public final class Binding {
    private final Field fields;

    /** Set late, as a type may contain itself. */
    Decoder decoder = values -> {
        throw Declined.LINE;
    };

    /** Whether the type is {@code String}, the commonest element of a list, which needs no decoder. */
    boolean ofStrings;

    /** Each property that Jackson builds, and why. */
    List<String> delegated = List.of();

    private @Nullable RecordCode code;

    Binding(Field fields) {
        this.fields = fields;
    }

    /** Makes no mapper for a type that is plain throughout, since that takes as long as a small job. */
    public static Binding of(Type type, boolean snakeCase) throws Unsupported {
        try {
            return new Composer(new PlainShapes(snakeCase)).bindRoot(JavaType.of(type));
        } catch (Unsupported notPlain) {
            JacksonShapes shapes = new JacksonShapes(snakeCase);
            return new Composer(shapes).bindRoot(shapes.resolve(type));
        }
    }

    /** Trees, cut down to {@code fields}. */
    public static Binding ofTrees(Field fields) {
        Binding binding = new Binding(fields);
        binding.decoder = values -> values.asTree(fields);
        return binding;
    }

    /** Builds the value from the {@link ScannedValues} that have found it. It throws anything at all to decline. */
    public synchronized RecordCode code() {
        if (code == null) {
            code = new RecordCode(Instances.constructor(decoder));
        }
        return code;
    }

    public Field fields() {
        return fields;
    }

    public List<String> delegated() {
        return delegated;
    }
}
