package dev.holdall.internal.messages;

/** What several readers say of a file that another one reads. */
public final class Advice {
    public static final String FIELDS_LOG =
            "this is a log that names its fields in a #Fields line. Read it with Logs.from(files).w3c(...)";

    private Advice() {}
}
