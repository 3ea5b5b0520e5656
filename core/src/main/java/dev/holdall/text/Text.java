package dev.holdall.text;

import dev.holdall.Bag;
import dev.holdall.io.ReadOptions;
import java.nio.file.Path;
import java.util.List;

/** Reads and writes text. {@link dev.holdall.io.FileInput} tells how files are named and found. */
public final class Text {
    private Text() {}

    /** The lines of the files, without their ends. Short for {@code from(files).read()}. */
    public static Bag<String> read(String files) {
        return from(files).read();
    }

    /** A reader of a path, a folder, a pattern or a URI. */
    public static TextReader from(String files) {
        return from(List.of(files));
    }

    public static TextReader from(List<String> files) {
        return new TextReader(ReadOptions.of(files));
    }

    public static TextReader from(Path... files) {
        return new TextReader(ReadOptions.of(files));
    }
}
