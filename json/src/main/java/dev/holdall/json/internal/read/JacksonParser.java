package dev.holdall.json.internal.read;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.json.internal.mapper.BadJson;
import dev.holdall.json.internal.mapper.ExactNumbers;
import dev.holdall.json.internal.mapper.LooseKeys;
import dev.holdall.json.internal.scan.Field;
import dev.holdall.json.internal.tree.Pointers;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.exc.InvalidDefinitionException;

/** Parses the records that the tuned path declines. A job that has none loads little of Jackson. */
final class JacksonParser {
    private final Mapping<?> mapping;
    private final Field cut;
    private @Nullable ObjectReader reader;

    JacksonParser(Mapping<?> mapping) {
        this.mapping = mapping;
        this.cut = Pointers.fields(mapping.pointers);
    }

    @Nullable
    Object parse(byte[] bytes, int start, int end, Map<String, String> folders) throws BadJson {
        String text;
        try {
            text = Bytes.text(bytes, start, end); // Jackson's own decoder lets overlong forms and surrogates through
        } catch (IllegalArgumentException e) {
            throw new BadJson(String.valueOf(e.getMessage()));
        }
        Object value;
        try (JsonParser parser = new ExactNumbers.RangeCheckingParser(reader().createParser(text))) {
            ObjectReader inFile = folders.isEmpty()
                    ? reader()
                    : reader().withAttribute(
                                    LooseKeys.Folders.class, new LooseKeys.Folders(mapping.target.raw(), folders));
            value = inFile.readValue(parser);
            if (parser.nextToken() != null) {
                throw new BadJson("a second value follows the first. Only objects, or arrays, may share a line");
            }
        } catch (InvalidDefinitionException e) {
            throw new HoldallException(
                    "Cannot read JSON as " + mapping.target + ": " + BadJson.describe(e), BadJson.safeCause(e));
        } catch (HoldallException e) {
            throw e;
        } catch (RuntimeException e) {
            throw new BadJson(e, text);
        }
        if (value == null && !mapping.target.takesNull()) {
            throw new BadJson("null is no " + mapping.target);
        }
        return value instanceof JsonNode tree ? Pointers.cut(tree, cut) : value;
    }

    boolean isWellFormed(byte[] bytes, int length) {
        try (JsonParser parser = reader().createParser(bytes, 0, length)) {
            return parser.nextToken() != null && parser.skipChildren().nextToken() == null;
        } catch (JacksonException e) {
            return false;
        }
    }

    private ObjectReader reader() {
        if (reader == null) {
            reader = mapping.jackson().withAttribute(TextValues.class, mapping.settings.newTextValues());
        }
        return reader;
    }
}
