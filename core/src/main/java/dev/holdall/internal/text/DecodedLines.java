package dev.holdall.internal.text;

import dev.holdall.spi.format.LineFormat;
import dev.holdall.spi.format.LineParser;
import java.util.ArrayList;
import java.util.List;

/** Text with one record to a line. */
public final class DecodedLines<T> extends LineFormat<T> {
    private final Decoding<T> decoding;

    public DecodedLines(Decoding<T> decoding) {
        super(decoding.skipsBlank());
        this.decoding = decoding;
    }

    @Override
    protected LineParser<T> newParser() {
        return decoding.newDecoder();
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>(List.of("lines of text"));
        lines.addAll(decoding.details());
        return lines;
    }
}
