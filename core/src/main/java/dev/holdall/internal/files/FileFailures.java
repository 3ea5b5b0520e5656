package dev.holdall.internal.files;

import dev.holdall.engine.HoldallException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Makes the exceptions for files that cannot be read or written. */
public final class FileFailures {
    private FileFailures() {}

    public static HoldallException cannotWrite(String path, IOException cause) {
        return new HoldallException("Cannot write " + path + ": " + reason(cause), cause);
    }

    public static HoldallException interrupted() {
        return new HoldallException("The job was interrupted", new InterruptedException());
    }

    /** The failure to throw for a listed file. */
    public static HoldallException cannotRead(String file, IOException cause) {
        String reason;
        if (cause instanceof NoSuchFileException gone) {
            String detail = gone.getReason() == null ? ", or is a broken link" : ". " + gone.getReason();
            reason = "it has been moved or deleted" + detail;
        } else if (cause instanceof EOFException) {
            reason = "it is truncated";
        } else {
            reason = reason(cause);
        }
        return new HoldallException("Cannot read " + file + ": " + reason, cause);
    }

    /** The message of a plain {@link IOException} is a reason by itself. That of a subclass may be only a path. */
    private static String reason(IOException cause) {
        return cause.getClass() == IOException.class && cause.getMessage() != null
                ? cause.getMessage()
                : cause.toString();
    }
}
