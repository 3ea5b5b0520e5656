package dev.holdall.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.Storages;
import dev.holdall.internal.messages.Slf4j;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import io.delta.kernel.internal.fs.Path;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Where a table is. */
record TableFolder(FileStorage storage, String path) implements Serializable {
    private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

    static {
        // Every use of Kernel, on an executor too, begins with a folder.
        Slf4j.startQuietly(LoggerFactory::getILoggerFactory);
    }

    static TableFolder of(FileStorage storage, String table) {
        if (table.isBlank()) {
            throw new HoldallException("There is no Delta table at an empty path");
        }
        // Kernel normalizes each path that it is given, and listings must match that spelling.
        return new TableFolder(
                storage, new Path(storage.absolute(table)).toString().replaceFirst("(?<=.)/$", ""));
    }

    boolean has(AddedFile file) throws IOException {
        return storage.find(path + "/" + file.path()) != null;
    }

    String log() {
        return path + "/_delta_log";
    }

    /** The path of a file that the log names by a URI: a relative one, unless the table is a shallow clone. */
    String resolve(String uri) throws IOException {
        String name = URLDecoder.decode(uri.replace("+", "%2B"), UTF_8);
        if (SCHEME.matcher(name).lookingAt()) {
            return within(name);
        }
        return name.startsWith("/") ? path.replaceFirst("^([^/]+://[^/]+)?.*", "$1") + name : path + "/" + name;
    }

    /** An absolute path in the storage's own spelling. A log cannot lead a reader to another kind of storage. */
    String within(String name) throws IOException {
        if (!SCHEME.matcher(name).lookingAt()) {
            return name;
        }
        boolean local = name.startsWith("file:");
        if (local != storage.equals(Storages.local())
                || (!local && !scheme(name).equals(scheme(path)))) {
            throw new IOException(
                    "its log names a file in another storage, by " + name.substring(0, name.indexOf('/')));
        }
        return storage.absolute(local ? name.replaceFirst("^file:(//(localhost)?)?", "") : name);
    }

    private static String scheme(String uri) {
        return uri.substring(0, uri.indexOf(':')).toLowerCase(Locale.ROOT).replaceFirst("^s3[an]$", "s3");
    }

    StoredFile find(String file) throws IOException {
        StoredFile found = storage.find(file);
        if (found == null || found.folder()) {
            throw new FileNotFoundException(file + " is missing");
        }
        return found;
    }

    /** A data file as it is now, which has to be as long as the log says. */
    StoredFile pin(DataFile file) throws IOException {
        StoredFile found;
        try {
            found = storage.pin(find(file.path()));
        } catch (FileNotFoundException e) {
            throw new IOException("the log names it, but it is missing. VACUUM deletes the files of old versions");
        }
        if (found.length() != file.length()) {
            throw new IOException("it has " + found.length() + " bytes, but the log says " + file.length());
        }
        return found;
    }

    SeekableFile open(StoredFile file) throws IOException {
        return new SeekableFile(storage, storage.pin(file));
    }
}
