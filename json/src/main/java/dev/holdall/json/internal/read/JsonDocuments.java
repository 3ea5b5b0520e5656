package dev.holdall.json.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.Position;
import dev.holdall.internal.bytes.Pool;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.json.internal.mapper.BadJson;
import dev.holdall.json.internal.read.Elements.Element;
import dev.holdall.spi.ChunkedSource.Chunk;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Place;
import dev.holdall.spi.Skipped;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Format;
import dev.holdall.spi.format.Slice;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of an array or object in each document. One reader finds them, and any thread parses them. */
public final class JsonDocuments<T> implements Format<T> {
    private final Mapping<T> mapping;
    private final Container container;
    private final Pool<RecordParser<T>> parsers = new Pool<>();

    public JsonDocuments(Mapping<T> mapping, Container container) {
        this.mapping = mapping;
        this.container = container;
    }

    @Override
    public List<String> extensions() {
        return JsonValues.EXTENSIONS;
    }

    @Override
    public List<String> details() {
        return mapping.details("the JSON " + container);
    }

    @Override
    public boolean splits() {
        return false;
    }

    @Override
    public Cursor<Chunk<T>> frame(Slice slice) {
        return chunks(slice, () -> slice.read(0, slice.end()));
    }

    Cursor<Chunk<T>> chunks(Slice slice, Elements.Opener text) {
        return Cursor.<List<Element>, Chunk<T>>flatten(
                new Elements(slice, text, container, mapping),
                batch -> Cursor.<Chunk<T>>over(List.<Chunk<T>>of(task -> new Records(slice, batch, task))));
    }

    private final class Records extends Cursor<T> {
        private final Slice slice;
        private final Iterator<Element> elements;
        private final int size;
        private final Task task;
        private @Nullable RecordParser<T> parser;
        private @Nullable Element element;

        Records(Slice slice, List<Element> elements, Task task) {
            this.slice = slice;
            this.elements = elements.iterator();
            this.size = elements.size();
            this.task = task;
            this.parser = parsers.take(() -> new RecordParser<>(mapping));
            parser.enter(slice.name());
        }

        @Override
        public boolean advance() {
            while (parser != null && elements.hasNext()) {
                element = elements.next();
                byte[] text = element.bytes();
                int start = element.start();
                int end = element.end();
                try {
                    return emit(
                            mapping.target.isTrees()
                                    ? parser.parseWithoutLayout(text, start, end)
                                    : parser.parse(text, start, end));
                } catch (BadJson e) {
                    // After broken syntax, nothing shows that the values have been told apart rightly.
                    if (!slice.options().skipsBadRecords()
                            || TextValues.Conflict.caused(e)
                            || !(element.isChecked() || parser.isWellFormed(text, start, end))) {
                        throw new HoldallException(position(element), e.reason(), e);
                    }
                    task.skip(new Skipped(position(element), e.reason()));
                }
            }
            return false;
        }

        @Override
        public long remaining() {
            return size - count();
        }

        private Position position(Element at) {
            return new Position(
                    slice.name(), at.line(), new String(at.bytes(), at.start(), at.end() - at.start(), UTF_8));
        }

        @Override
        public @Nullable Place place() {
            Element at = element;
            return at == null ? null : () -> position(at);
        }

        @Override
        public void close() {
            if (parser != null) {
                parsers.give(parser);
                parser = null;
            }
        }
    }
}
