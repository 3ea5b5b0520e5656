package dev.holdall;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** Packs test input with the JDK's writer. */
public final class Gzip {
    private Gzip() {}

    /** One member. */
    public static byte[] of(byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(plain);
        }
        return packed.toByteArray();
    }

    /** Writes a file, packed if its name ends in .gz. */
    public static Path writeAsNamed(Path file, byte[] plain) throws IOException {
        return Files.write(file, file.toString().endsWith(".gz") ? of(plain) : plain);
    }
}
