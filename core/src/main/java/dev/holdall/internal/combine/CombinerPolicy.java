package dev.holdall.internal.combine;

/**
 * Decides how large a combiner's table may grow, and when elements should bypass it.
 *
 * <p>In a table that has outgrown the processor's cache, a new key costs more than it does in the exchange. So the
 * table is reviewed each time it has doubled, and grows on only if many of its older keys recur, or their number rises
 * fast. Otherwise a <i>pause</i> begins, in which the table stays small, or is bypassed if even a small one finds few
 * repeats. After each pause the table may grow larger before it is judged.
 *
 * <p>All of that goes by counts, so the same job splits its folds at the same places on every run.
 */
final class CombinerPolicy {
    /** A table of so many entries stays in the processor's cache. */
    static final int SMALL_TABLE = 1 << 14;

    private static final int FIRST_REVIEW = SMALL_TABLE / 4;
    private static final int MAX_TABLE = 1 << 26;

    /** How many times the elements of a failed trial a pause lasts. */
    private static final int PAUSE = 32;

    /** For each entry, whether its key has recurred since the last review. */
    private boolean[] metAgain = new boolean[FIRST_REVIEW];

    private long repeats;
    private int nextReview = FIRST_REVIEW;
    private long oldKeysMetBefore;
    private int trial = SMALL_TABLE;

    // How many more elements the pause lasts, and whether they bypass the table.
    private long pause;
    private boolean isBypassed;

    /** Records an element whose key the table has. */
    void repeated(int entry) {
        repeats++;
        metAgain[entry] = true;
    }

    /** Records that the table has grown to {@code size}. Returns false if it should be emptied. */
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
        // Among equally common keys, that count grows fourfold each time the table doubles, until it holds most of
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

    /** Records that a table of {@code size} has been emptied, for whatever reason. */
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

    /** Whether elements should bypass the table. */
    boolean isBypassed() {
        return isBypassed && pause > 0;
    }

    /** Records an element that bypassed the table. */
    void passed() {
        pause--;
    }
}
