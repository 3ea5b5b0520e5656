package dev.holdall.json.internal.mapper;

import dev.holdall.json.internal.tree.VerbatimTrees;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.SerializableString;
import tools.jackson.core.TreeNode;
import tools.jackson.core.sym.PropertyNameMatcher;
import tools.jackson.core.type.ResolvedType;
import tools.jackson.core.type.TypeReference;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.util.TokenBuffer;

/**
 * The tokens of one object, with each loose key renamed to its property. Whether a loose key counts depends on the keys
 * after it, so the object is buffered from the first such key on. One with none is not buffered.
 */
final class LooseKeyParser extends JsonParserDelegate {
    private final LooseKeys.KnownKeys keys;
    private final DeserializationContext context;
    private final BitSet present = new BitSet();

    /** The arrays and objects that are open inside this one. */
    private int depth;

    private boolean renamed;

    /** What is to be added at the object's end, for the properties that it lacks. */
    private Map<String, String> folders;

    /** For each property that has been filled from a loose key or a folder, that one. */
    private final Map<String, BadJson.Origin> origins = new HashMap<>();

    private String lastKey = "";

    /** @param parser at the object's start, at one of its keys, or at its end */
    LooseKeyParser(
            JsonParser parser, LooseKeys.KnownKeys keys, Map<String, String> folders, DeserializationContext context) {
        super(parser);
        this.keys = keys;
        this.folders = folders;
        this.context = context;
        if (parser.hasToken(JsonToken.PROPERTY_NAME)) {
            checkKey();
        } else if (parser.hasToken(JsonToken.END_OBJECT) && !folders.isEmpty()) {
            addFolders();
        }
    }

    @Override
    public @Nullable JsonToken nextToken() {
        JsonToken token = delegate.nextToken();
        if (token == JsonToken.END_OBJECT && depth == 0 && !folders.isEmpty()) {
            addFolders();
            token = delegate.currentToken();
        }
        if (token == JsonToken.PROPERTY_NAME) {
            checkKey();
        } else if (token != null) {
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        }
        return token;
    }

    /** Goes on with a member for each property that only a folder names. */
    private void addFolders() {
        TokenBuffer buffer = context.bufferForInputBuffering(delegate);
        buffer.writeStartObject();
        folders.forEach((key, value) -> {
            for (String name : keys.claim(key, present)) {
                buffer.writeStringProperty(name, value);
                origins.put(name, new BadJson.Origin(key + "=" + value, true));
            }
        });
        buffer.writeEndObject();
        folders = Map.of();
        delegate = buffer.asParserOnFirstToken(context, delegate);
        delegate.nextToken();
    }

    /** Tells a failure in one of the object's properties where its value came from. */
    void nameKeyIn(JacksonException failure) {
        String name =
                failure.getPath().isEmpty() ? null : failure.getPath().get(0).getPropertyName();
        if (origins.containsKey(name)) {
            failure.prependPath(origins.get(name));
        } else if (name != null && name.equals(keys.propertyOf(lastKey))) {
            failure.prependPath(new BadJson.Origin(lastKey, false)); // which may be an alias
        }
    }

    private void checkKey() {
        if (depth > 0) {
            return;
        }
        lastKey = delegate.currentName();
        if (!renamed && keys.isLoose(lastKey, present)) {
            Set<String> loose = new LinkedHashSet<>();
            JsonParser rest = copyRest(new VerbatimTrees.VerbatimParser(delegate), key -> {
                if (keys.isLoose(key, present)) {
                    loose.add(key);
                }
                return key;
            });
            Map<String, String> names = keys.resolve(loose, present, context);
            delegate = names.isEmpty() ? rest : copyRest(rest, key -> names.getOrDefault(key, key));
            names.forEach((key, name) -> origins.put(name, new BadJson.Origin(key, false)));
            renamed = true;
        }
    }

    /** Moves from a key to its object's end, and returns a parser that stands at the copy of that key. */
    private JsonParser copyRest(JsonParser from, UnaryOperator<String> rename) {
        TokenBuffer buffer = context.bufferForInputBuffering(from);
        buffer.writeStartObject();
        for (String key = from.currentName(); key != null; key = from.nextName()) {
            buffer.writeName(rename.apply(key));
            from.nextToken();
            buffer.copyCurrentStructure(from);
        }
        buffer.writeEndObject();
        JsonParser copy = buffer.asParserOnFirstToken(context, from);
        copy.nextToken();
        return copy;
    }

    /** The buffer keeps -0 as text, for trees, and would give it to an {@code Object} as a {@code BigInteger}. */
    @Override
    public Number getNumberValue() {
        Number value = super.getNumberValue();
        return BigInteger.ZERO.equals(value) ? Integer.valueOf(0) : value;
    }

    // The superclass would pass these to the delegate, and so around nextToken.

    @Override
    public @Nullable JsonToken nextValue() {
        JsonToken token = nextToken();
        return token == JsonToken.PROPERTY_NAME ? nextToken() : token;
    }

    @Override
    public @Nullable String nextName() {
        return nextToken() == JsonToken.PROPERTY_NAME ? currentName() : null;
    }

    @Override
    public boolean nextName(SerializableString name) {
        return name.getValue().equals(nextName());
    }

    @Override
    public int nextNameMatch(PropertyNameMatcher matcher) {
        nextToken();
        return currentNameMatch(matcher);
    }

    @Override
    public JsonParser skipChildren() {
        if (hasToken(JsonToken.START_OBJECT) || hasToken(JsonToken.START_ARRAY)) {
            delegate.skipChildren();
            depth--;
        }
        return this;
    }

    @Override
    public <T> T readValueAs(Class<T> type) {
        return context.readValue(this, type);
    }

    @Override
    public <T> T readValueAs(TypeReference<T> type) {
        return context.readValue(this, type);
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // as in the method that this overrides
    public <T> T readValueAs(ResolvedType type) {
        return context.readValue(this, type);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // as in the method that this overrides
    public <T extends TreeNode> T readValueAsTree() {
        return (T) context.readTree(this);
    }
}
