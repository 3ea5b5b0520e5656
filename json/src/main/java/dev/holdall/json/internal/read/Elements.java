package dev.holdall.json.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.bytes.BulkInput;
import dev.holdall.internal.bytes.Bytes;
import dev.holdall.json.internal.mapper.BadJson;
import dev.holdall.json.internal.mapper.StrictMapper;
import dev.holdall.json.internal.tree.Pointers;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.format.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.FormatFeature;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.json.JsonFactoryBuilder;
import tools.jackson.core.json.JsonReadFeature;

/**
 * Streams through a file's documents, and gives the text of a container's values in batches. Jackson leads the way and checks
 * the syntax. A run of objects in an array is found by quotes and brackets alone, and is checked by the threads that parse it.
 */
final class Elements extends Cursor<List<Elements.Element>> {
    private static final int BATCH_BYTES = 256 << 10;

    /** What an element costs beside its text. */
    private static final int OVERHEAD = 48;

    private static final int EXCERPT_BYTES = 60;

    private static final int FIRST_READ_BYTES = 32 << 10;

    /** @param isChecked whether its syntax is known to be right */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    record Element(byte[] bytes, int start, int end, long line, boolean isChecked) {
        /** Moves it to a copy that it shares with its neighbours. A line end after it lets it be parsed there. */
        Element asLineOf(byte[] copy) {
            copy[end] = '\n';
            return new Element(copy, start, end, line, isChecked);
        }
    }

    interface Opener {
        InputStream open() throws IOException;
    }

    private final Slice slice;
    private final Opener opener;
    private final Container container;
    private final List<String> keys;
    private final Mapping<?> mapping;

    /** Null where objects cannot be found without Jackson. */
    private final @Nullable Brackets brackets;

    // What Jackson has not seen, and its locations lack.
    private long unseenBytes;
    private long unseenLines;

    private @Nullable Window window;
    private @Nullable JsonParser parser;
    private boolean inside;
    private boolean found;
    private long documents;
    private boolean ended;

    /** Thrown once the elements before it have been given, so that the first fault in a file is the one reported. */
    private @Nullable HoldallException failure;

    Elements(Slice slice, Opener opener, Container container, Mapping<?> mapping) {
        this.slice = slice;
        this.opener = opener;
        this.container = container;
        this.keys = Pointers.keys(container.pointer());
        this.mapping = mapping;
        boolean isPlain = !container.isObject() && !mapping.leniency.comments() && mapping.settings.adjust() == null;
        this.brackets = isPlain ? new Brackets(mapping.settings.maxDepth() - keys.size() - 1) : null;
    }

    @Override
    public boolean advance() {
        List<Element> batch = new ArrayList<>();
        try {
            if (!ended) {
                fill(batch);
            }
        } catch (IOException e) {
            fail(slice.failure(e));
        } catch (JacksonIOException e) {
            fail(slice.failure(Objects.requireNonNull(e.getCause())));
        } catch (JacksonException e) {
            fail(fault(BadJson.describe(e) + BadJson.advice(e)));
        } catch (HoldallException e) {
            fail(e);
        }
        if (batch.isEmpty() && failure != null) {
            throw failure;
        }
        return !batch.isEmpty() && emit(batch);
    }

    private void fail(HoldallException e) {
        failure = e;
        ended = true;
    }

    private void fill(List<Element> batch) throws IOException {
        if (window == null || parser == null) {
            window = new Window(opener.open());
            parser = newParser(window);
        }
        for (int bytes = 0; bytes < BATCH_BYTES; ) {
            if (inside && brackets != null && parser.currentToken() == JsonToken.END_OBJECT) {
                bytes += takeObjects(parser, window, brackets, batch, BATCH_BYTES - bytes);
                if (bytes >= BATCH_BYTES) {
                    return;
                }
            }
            window.keepFrom = inside ? offset(parser.currentLocation()) : Long.MAX_VALUE;
            JsonToken token = parser.nextToken();
            if (token == null) {
                if (documents == 0) {
                    throw fault("the file holds no document, so no " + container);
                }
                ended = true;
                return;
            }
            if (inside && token == JsonToken.PROPERTY_NAME) {
                continue;
            }
            if (inside && !token.isStructEnd()) {
                Element element = element(parser, window);
                batch.add(element);
                bytes += element.end() + OVERHEAD;
            } else {
                navigate(parser, token);
            }
        }
    }

    /** Takes the objects that follow an element, and lets Jackson go on after them. Returns what they cost. */
    private int takeObjects(JsonParser parser, Window window, Brackets brackets, List<Element> batch, int room) {
        byte[] bytes = window.bytes;
        int maxBytes = slice.options().maxRecordBytes();
        long position = offset(parser.currentLocation());
        long line = line(parser.currentLocation());
        int first = window.index(position);
        int last = first;
        int before = batch.size();
        while (last - first + (batch.size() - before) * OVERHEAD < room) {
            int comma = skipSpace(bytes, last, window.length);
            int start = skipSpace(bytes, comma + 1, window.length);
            boolean isObject = start < window.length && bytes[comma] == ',' && bytes[start] == '{';
            int end = isObject ? brackets.closingEnd(bytes, start, window.length) : -1;
            if (end < 0 || end - start > maxBytes) {
                break;
            }
            line += Bytes.countLines(bytes, last, start);
            batch.add(new Element(bytes, start - first, end - first, line, false));
            line += brackets.mayHaveLineEnd() ? Bytes.countLines(bytes, start, end) : 0;
            last = end;
        }
        if (last == first) {
            return 0;
        }
        byte[] text = Arrays.copyOfRange(bytes, first, last + 1 + RecordParser.PADDING);
        batch.subList(before, batch.size()).replaceAll(element -> element.asLineOf(text));
        parser.releaseBuffered(OutputStream.nullOutputStream());
        window.given = position + last - first;
        unseenBytes = window.given - parser.currentLocation().getByteOffset();
        unseenLines = line - parser.currentLocation().getLineNr();
        return last - first + (batch.size() - before) * OVERHEAD;
    }

    private static int skipSpace(byte[] bytes, int from, int limit) {
        int at = from;
        while (at < limit && RecordBounds.isSpace(bytes[at])) {
            at++;
        }
        return at;
    }

    private long offset(TokenStreamLocation location) {
        return location.getByteOffset() + unseenBytes;
    }

    private long line(TokenStreamLocation location) {
        return location.getLineNr() + unseenLines;
    }

    /** It only finds the values, and so lets pass what {@link Normalizer} will rewrite. */
    private JsonParser newParser(Window text) {
        List<JsonReadFeature> features = new ArrayList<>(List.of(JsonReadFeature.ALLOW_RS_CONTROL_CHAR));
        if (mapping.leniency.comments()) {
            features.addAll(List.of(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS));
        }
        if (mapping.leniency.hexEscapes()) {
            features.add(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER);
        }
        if (mapping.settings.adjust() != null) {
            return mapping.jackson()
                    .withFeatures(features.toArray(FormatFeature[]::new))
                    .createParser(text);
        }
        JsonFactoryBuilder factory = StrictMapper.factory(
                        mapping.settings.maxDepth(), slice.options().maxRecordBytes())
                .rebuild();
        features.forEach(factory::enable);
        return factory.build().createParser(ObjectReadContext.empty(), text);
    }

    private Element element(JsonParser parser, Window window) {
        long start = offset(parser.currentTokenLocation());
        long line = line(parser.currentTokenLocation());
        window.keepFrom = start;
        window.line = line;
        parser.skipChildren().finishToken();
        long end = offset(parser.currentLocation());
        if (end - start > slice.options().maxRecordBytes()) {
            throw window.tooLong();
        }
        return new Element(window.copy(start, end), 0, (int) (end - start), line, true);
    }

    /** Enters the arrays and objects on the way to the pointer, and skips the others. */
    private void navigate(JsonParser parser, JsonToken token) {
        if (documents > 0 && container.kind() == Container.Kind.ONLY_ARRAY) {
            throw fault("another value follows the long array that the file begins with. arrayAt(\"\") reads the "
                    + "elements of each array, and read(ArrayNode.class) each array as one record");
        }
        inside = false;
        if (token.isStructStart()) {
            TokenStreamContext outer = parser.streamReadContext().getParent();
            int depth = outer.getNestingDepth();
            String key = outer.inArray() ? Integer.toString(outer.getCurrentIndex()) : outer.currentName();
            if (depth > 0 && !keys.get(depth - 1).equals(key)) {
                parser.skipChildren();
            } else if (depth == keys.size() && (token == JsonToken.START_OBJECT) == container.isObject()) {
                inside = true;
                found = true;
            } else if (depth == keys.size()) {
                throw fault("the value at \"" + container.pointer() + "\" is "
                        + (container.isObject()
                                ? "an array, not an object. arrayAt"
                                : "an object, not an array. membersAt")
                        + "(...) reads its values");
            }
        }
        if (parser.streamReadContext().inRoot()) {
            if (!found) {
                throw fault("the document that ends here has no " + container);
            }
            found = false;
            documents++;
        }
    }

    private HoldallException fault(String reason) {
        if (parser == null || window == null) {
            return new HoldallException(new Position(slice.name(), 1, ""), reason, null);
        }
        long at = offset(parser.currentLocation());
        String near = new String(window.copy(at - EXCERPT_BYTES, at + EXCERPT_BYTES), UTF_8);
        return new HoldallException(
                new Position(slice.name(), line(parser.currentLocation()), near.strip()), reason, null);
    }

    @Override
    public void close() {
        ended = true;
        try {
            if (window != null) {
                window.close();
            }
        } catch (IOException e) {
            throw slice.failure(e);
        }
    }

    /** Passes text on to the parser, and keeps what the current element needs of it. */
    private final class Window extends BulkInput {
        private final InputStream text;
        private byte[] bytes = {};
        private int length;

        /** Where {@code bytes} begin in the text. */
        private long offset;

        /** Where the parser reads on. */
        long given;

        long keepFrom;
        long line = 1;

        Window(InputStream text) {
            this.text = text;
        }

        @Override
        protected int readSome(byte[] into, int at, int maxCount) throws IOException {
            slice.checkCancelled();
            if (given - keepFrom > slice.options().maxRecordBytes() + EXCERPT_BYTES) {
                throw tooLong();
            } else if (given == offset + length && !load()) {
                return -1;
            }
            int count = Math.min(maxCount, length - index(given));
            System.arraycopy(bytes, index(given), into, at, count);
            given += count;
            return count;
        }

        private boolean load() throws IOException {
            int dropped = (int) (Math.min(keepFrom, given) - EXCERPT_BYTES - offset);
            if (dropped > 0) {
                length -= dropped;
                offset += dropped;
                System.arraycopy(bytes, dropped, bytes, 0, length);
            }
            // Jackson gets the element that each read cuts, so a long file is read in larger steps.
            int step = (int) Math.min(BATCH_BYTES, FIRST_READ_BYTES + offset / 4);
            if (length + step > bytes.length) {
                int room = length + length / 2;
                slice.awaitRoomFor(room + FIRST_READ_BYTES);
                bytes = Arrays.copyOf(bytes, room + step);
            }
            int count = text.read(bytes, length, step);
            if (count > 0 && mapping.leniency.comments()) {
                fencesToComments(count);
            }
            length += Math.max(0, count);
            return count >= 0;
        }

        /** Jackson knows no Markdown fence, but passes over a line that begins with a hash. */
        private void fencesToComments(int count) {
            for (int i = length; i < length + count; i++) {
                if (bytes[i] == '`' && (i == 0 || RecordBounds.isLineEnd(bytes[i - 1]))) {
                    bytes[i] = '#';
                }
            }
        }

        /** As much of the range as is kept. */
        byte[] copy(long from, long to) {
            return Arrays.copyOfRange(bytes, index(from), index(to));
        }

        private int index(long position) {
            return (int) Math.max(0, Math.min(length, position - offset));
        }

        HoldallException tooLong() {
            return slice.tooLong(new Position(
                    slice.name(), line, new String(copy(keepFrom, keepFrom + 2 * EXCERPT_BYTES), UTF_8)));
        }

        @Override
        public void close() throws IOException {
            text.close();
        }
    }
}
