package dev.holdall.internal.text;

import dev.holdall.spi.format.Line;
import dev.holdall.spi.format.LineParser;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a record's text into an element, whether records are lines, entries or delimited. */
public interface Decoding<T> extends Serializable {
    /** For one thread at a time. What it throws makes a bad record. */
    interface Decoder<T> extends LineParser<T> {
        T decode(String text);

        /**
         * The same for a block's bytes, which may not be UTF-8. Null leaves the record to {@link #decode}.
         *
         * @param printable whether they are known to be printable ASCII, tabs and line ends
         */
        default @Nullable T tryDecode(byte[] bytes, int from, int to, boolean printable) {
            return null;
        }

        /**
         * May add the records of the next lines to the element that it has just decoded from printable bytes. Gives where
         * the last of its records ends.
         *
         * @param limit the last place where one may end
         */
        default int takeFollowing(byte[] bytes, int start, int end, int limit) {
            return end;
        }

        @Override
        default T parse(Line line) {
            T record = tryDecode(line.bytes(), line.start(), line.end(), line.isPrintable());
            return record != null ? record : decode(line.text());
        }
    }

    Decoder<T> newDecoder();

    /** Whether a record of nothing but white space is no record. */
    default boolean skipsBlank() {
        return true;
    }

    /** Lines for {@code explain()}. */
    List<String> details();

    /** The text as it is. */
    enum Plain implements Decoding<String> {
        TEXT;

        @Override
        public Decoder<String> newDecoder() {
            return text -> text;
        }

        @Override
        public boolean skipsBlank() {
            return false;
        }

        @Override
        public List<String> details() {
            return List.of();
        }
    }
}
