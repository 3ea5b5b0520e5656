package dev.holdall.spi.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.compression.Signature;
import dev.holdall.internal.files.Rotation;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets {@link Rotation} read a listed file. One that cannot be read counts as empty here, and fails the job later. */
record RotatedFile(InputFile file) implements Rotation.Log {
    private static final int HEAD_BYTES = 4 << 10;

    static List<InputFile> oldestFirst(List<InputFile> files) {
        return Rotation.oldestFirst(files.stream().map(RotatedFile::new).toList()).stream()
                .map(RotatedFile::file)
                .toList();
    }

    @Override
    public String path() {
        return file.name();
    }

    @Override
    public String head() {
        try (InputStream stored = file.read(false);
                InputStream content = new BufferedInputStream(file.unzip(stored))) {
            content.mark(Signature.HEAD_BYTES);
            Compression compression = Compression.ofContent(content.readNBytes(Signature.HEAD_BYTES));
            content.reset();
            try (InputStream text = compression.decompress(content)) {
                return new String(text.readNBytes(HEAD_BYTES), ISO_8859_1).trim();
            }
        } catch (IOException e) {
            return "";
        }
    }

    @Override
    public @Nullable Instant lastModified() {
        try {
            return file.storage().lastModified(file.stored().path());
        } catch (IOException e) {
            return null;
        }
    }
}
