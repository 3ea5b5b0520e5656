package dev.holdall.internal.combine;

/**
 * Decides how large a combiner's table may grow, and when elements should go past it.
 *
 * <p>A table that has left the processor's cache costs more for a new key than an exchange does. So it doubles only while
 * many of its older keys keep coming, or ever more of them. Otherwise there is a pause, in which the table stays small, or stands
 * aside if even that does not reduce. After each pause it gets a longer trial.
 *
 * <p>All of that goes by counts, so the same job cuts its folds at the same places on every run.
 */
final class CombinerPolicy {
    /** A table of so many entries stays in the processor's cache. */
    static final int SMALL_TABLE = 1 << 14;

    private static final int FIRST_REVIEW = SMALL_TABLE / 4;
    private static final int MAX_TABLE = 1 << 26;

    /** How many times the elements of a failed trial a pause lasts. */
    private static final int PAUSE = 32;

    /** For each entry, whether its key has come again since the table was half as large as the next nextReview. */
    private boolean[] metAgain = new boolean[FIRST_REVIEW];

    private long repeats;
    private int nextReview = FIRST_REVIEW;
    private long oldKeysMetBefore;
    private int trial = SMALL_TABLE;

    // How many more elements the pause lasts, and whether they go past the table.
    private long pause;
    private boolean isBypassed;

    /** Tells of an element whose key the table has. */
    void repeated(int entry) {
        repeats++;
        metAgain[entry] = true;
    }

    /** Tells that the table has grown to {@code size}. False if it should be emptied. */
    boolean grown(int size) {
        return size < nextReview || passesReview(size);
    }

    private boolean passesReview(int size) {
        if (size >= (pause > 0 ? SMALL_TABLE : MAX_TABLE)) {
            return false;
        }
        long oldKeysMet = 0;
        for (int i = 0; i < size / 2; i++) {
            oldKeysMet += metAgain[i] ? 1 : 0;
        }
        // Among keys that are equally common, that count grows fourfold as the table doubles, until it has most of
        // them.
        boolean promises = oldKeysMet >= size / 128 && oldKeysMet >= 3 * oldKeysMetBefore;
        oldKeysMetBefore = oldKeysMet;
        if (size >= trial && oldKeysMet < size / 8 && !promises) {
            trial = Math.min(MAX_TABLE, 2 * size);
            pause = (PAUSE + 1) * (size + repeats);
            return false;
        }
        nextReview = 2 * size;
        metAgain = new boolean[nextReview];
        return true;
    }

    /** Tells that a table of {@code size} has been emptied, for whatever reason. */
    void emptied(int size) {
        long elements = size + repeats;
        isBypassed = repeats < size / 4;
        pause = pause > 0 ? pause - elements : isBypassed ? PAUSE * elements : 0;
        repeats = 0;
        nextReview = FIRST_REVIEW;
    }

    /** Whether the table stays small for now. */
    boolean isPaused() {
        return pause > 0;
    }

    /** Whether elements should go past the table. */
    boolean isBypassed() {
        return isBypassed && pause > 0;
    }

    /** Tells of an element that went past the table. */
    void passed() {
        pause--;
    }
}
