package dev.holdall.benchmarks;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Generated inputs, kept between runs. The system property {@code holdall.inputs} names their folder, and
 * {@code holdall.seed} their seed.
 */
public final class Inputs {
    static final Path FOLDER =
            Path.of(System.getProperty("holdall.inputs", "target/inputs")).toAbsolutePath();
    static final long SEED = Long.getLong("holdall.seed", 1);

    private Inputs() {}

    /** The same arguments and seed give the same bytes. */
    public static Path file(Workload shape, int megabytes) {
        return file(shape, megabytes, "");
    }

    static Path gzip(Workload shape, int megabytes) {
        return file(shape, megabytes, ".gz");
    }

    private static Path file(Workload shape, int megabytes, String suffix) {
        return once(shape.label() + "-" + megabytes + "mb-seed" + SEED + "." + shape.extension + suffix, draft -> {
            Supplier<String> lines = new Generator(SEED).lines(shape);
            try (OutputStream file = Files.newOutputStream(draft);
                    OutputStream out =
                            new BufferedOutputStream(suffix.isEmpty() ? file : new GZIPOutputStream(file), 1 << 16)) {
                for (long left = megabytes * 1_000_000L; left > 0; ) {
                    byte[] line = (lines.get() + "\n").getBytes(StandardCharsets.UTF_8);
                    out.write(line);
                    left -= line.length;
                }
            }
        });
    }

    /** Deletes a folder with all that it holds. */
    static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    interface Maker {
        void make(Path draft) throws IOException;
    }

    /** A file or folder, made if it is not there. It gets its name only when it is whole. */
    static Path once(String name, Maker maker) {
        Path path = FOLDER.resolve(name);
        try {
            if (!Files.exists(path)) {
                Path draft = Files.createDirectories(FOLDER).resolve(name + ".draft");
                maker.make(draft);
                Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            }
            return path;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
