package dev.holdall.internal.scheduler;

import java.lang.ref.Cleaner;

/** Frees resources that a program has dropped without closing them. Its thread starts on first use. */
public final class Garbage {
    private static final Cleaner CLEANER = Cleaner.create();

    private Garbage() {}

    /** Runs {@code free} once: when {@code handle}, to which it must not refer, is garbage, or when the result is cleaned. */
    public static Cleaner.Cleanable onCollected(Object handle, Runnable free) {
        return CLEANER.register(handle, free);
    }
}
