package dev.holdall.text;

import dev.holdall.Bag;
import dev.holdall.io.FileInput;
import dev.holdall.io.Line;
import dev.holdall.io.LineFormat;
import dev.holdall.io.LineParser;
import dev.holdall.io.ReadOptions;
import java.util.List;

/** A reader of text, from {@link Text#from}. Immutable. */
public final class TextReader extends FileInput<TextReader> {
    TextReader(ReadOptions options) {
        super(options);
    }

    /** The lines, empty ones included, without the LF, CR LF or CR that ends them. */
    public Bag<String> read() {
        return bag("Text.read", new Lines());
    }

    @Override
    protected TextReader with(ReadOptions changed) {
        return new TextReader(changed);
    }

    private static final class Lines extends LineFormat<String> {
        Lines() {
            super(false);
        }

        @Override
        protected LineParser<String> newParser() {
            return Line::text;
        }

        @Override
        public List<String> details() {
            return List.of("lines of text");
        }
    }
}
