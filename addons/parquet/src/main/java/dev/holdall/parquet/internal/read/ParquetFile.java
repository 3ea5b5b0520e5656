package dev.holdall.parquet.internal.read;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One version of a file, read by ranges. No stream stays open, so any number of columns can be read side by side. */
public record ParquetFile(FileStorage storage, StoredFile stored) implements Serializable {
    void read(long from, byte[] into, int offset, int length) {
        try (InputStream in = storage.read(stored, from, from + length)) {
            if (in.readNBytes(into, offset, length) < length) {
                throw new EOFException();
            }
        } catch (IOException e) {
            throw FileFailures.cannotRead(stored.path(), e);
        }
    }

    byte[] read(long from, int length) {
        byte[] bytes = new byte[length];
        read(from, bytes, 0, length);
        return bytes;
    }

    HoldallException cannotRead(@Nullable String column, IllegalArgumentException reason) {
        String where = column == null ? "" : ", column " + Excerpt.quoted(column);
        return new HoldallException(
                "Cannot read " + stored.path() + where + ": " + reason.getMessage(), reason.getCause());
    }
}
