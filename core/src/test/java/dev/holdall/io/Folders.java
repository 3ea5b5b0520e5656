package dev.holdall.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Looks at folders without the library. */
final class Folders {
    private Folders() {}

    /** Each file below {@code root} with its bytes, hidden ones too, and each empty folder with a slash after it. */
    static Map<String, String> contents(Path root) {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.skip(1).toList()) {
                String name = root.relativize(path).toString();
                if (!Files.isDirectory(path)) {
                    contents.put(name, Files.readString(path, ISO_8859_1));
                } else if (path.toFile().list().length == 0) {
                    contents.put(name + "/", "");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return contents;
    }

    static void put(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }
}
