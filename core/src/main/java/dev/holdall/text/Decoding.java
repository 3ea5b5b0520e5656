package dev.holdall.text;

import dev.holdall.function.Fn;
import java.io.Serializable;
import java.util.List;

/** What becomes of a record's text, however the records are told apart. */
interface Decoding<T> extends Serializable {
    /** For one thread at a time. What it throws makes a bad record. */
    Fn<String, T> newDecoder();

    /** Whether a record of nothing but white space is no record. */
    boolean skipsBlank();

    /** Lines for {@code explain()}. */
    List<String> details();

    /** The text as it is. */
    enum Plain implements Decoding<String> {
        TEXT;

        @Override
        public Fn<String, String> newDecoder() {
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
