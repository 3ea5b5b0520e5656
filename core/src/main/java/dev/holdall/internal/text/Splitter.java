package dev.holdall.internal.text;

import dev.holdall.internal.text.Decoding.Decoder;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.Slice;
import java.io.Serializable;
import java.util.List;

/** Splits text into records that are not lines. {@code toString} describes them for {@code explain()}. */
public interface Splitter extends Serializable {
    /** The limit of a search for where a slice's last record ends. */
    long NO_LIMIT = Long.MAX_VALUE;

    /**
     * The first place from {@code offset} on where a record is certain to begin, or {@code limit} or the file's end if
     * that comes first. It depends on the text alone, so the tasks on both sides of a cut agree on it. With {@link
     * #NO_LIMIT}, it gives up far enough into a record that is too long for reading up to there to fail.
     */
    long cut(Slice slice, long offset, long limit);

    Framing framing(int maxRecordBytes);

    Scan scan(Block block, int maxRecordBytes);

    /** Lines for {@code explain()}. */
    default List<String> details() {
        return List.of(toString());
    }

    /** The records of one block. */
    interface Scan {
        /** Where the record begins that follows another's end. */
        default int start(int from) {
            return from;
        }

        /** Where the record that begins at {@code start} ends. */
        int end(int start);

        /** Where the one after it begins. */
        int next();

        /** Whether that stretch of text is no record at all. */
        boolean isFiller(int start, int end);

        /** Whether its bytes are its {@link #text} as they are, provided that they are UTF-8. */
        default boolean isVerbatim() {
            return true;
        }

        /** Whether it is known to hold nothing but printable ASCII, tabs and line ends. */
        default boolean isPrintable() {
            return false;
        }

        /** Lets the decoder {@linkplain Decoder#takeFollowing take} the records after a printable one, and passes them. */
        default void offerFollowing(Decoder<?> decoder, int start, int end) {}

        /** Its text. What this throws makes a bad record. */
        String text(int start, int end);

        /** Called once, when it is no longer needed. */
        default void recycle() {}
    }
}
