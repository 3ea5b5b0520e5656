package dev.holdall.spi.format;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.files.CommitLogs;
import dev.holdall.internal.files.FileFailures;
import dev.holdall.internal.files.HttpAddress;
import dev.holdall.internal.files.HttpFile;
import dev.holdall.internal.files.Markers;
import dev.holdall.internal.files.NameOrder;
import dev.holdall.internal.files.SingleFile;
import dev.holdall.internal.files.Storages;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a reader's patterns into pinned files and entries. They come pattern by pattern, and in name order within each.
 * A file that is reached more than once is listed once.
 */
final class Listing {
    private record Found(String realPath, InputFile file) {}

    private final Archives archives;
    private final List<Found> found = new ArrayList<>();
    private final Map<FileStorage, Markers> markers = new HashMap<>();
    private final Map<FileStorage, CommitLogs> logs = new HashMap<>();
    private final Map<String, HttpFile> byUrl = new HashMap<>();

    /** How many URLs have each shown name. They differ only in the parts that messages leave out. */
    private final Map<String, Integer> namesakes = new HashMap<>();

    private final boolean readsParquet;

    Listing(Archives archives, boolean readsParquet) {
        this.readsParquet = readsParquet;
        this.archives = archives;
    }

    /** Without a storage, the pattern's scheme decides. */
    void add(@Nullable FileStorage given, String pattern) {
        int inside = Archives.inside(pattern);
        String entries = inside < 0 ? null : pattern.substring(inside + Archives.INSIDE.length());
        String files = inside < 0 ? pattern : pattern.substring(0, inside);
        int before = found.size();
        if (given instanceof SingleFile stream) {
            add(stream, stream.file(), files, null);
        } else if (given == null && HttpAddress.isUrl(files)) {
            HttpFile file = byUrl.computeIfAbsent(files, this::pin);
            add(file, file.file(), file.file().path(), entries);
        } else {
            addMatches(given == null ? Storages.of(files) : given, files, entries);
        }
        if (found.size() == before) {
            throw new HoldallException("No entries match " + HttpAddress.shown(files) + Archives.INSIDE + entries);
        }
        found.subList(before, found.size()).sort((a, b) -> NameOrder.compare(a.file.name(), b.file.name()));
    }

    private HttpFile pin(String url) {
        String shown = HttpAddress.shown(url);
        int namesake = namesakes.merge(shown, 1, Integer::sum);
        String name = namesake == 1 ? shown : shown + "#" + namesake;
        try {
            return HttpFile.pin(url, name);
        } catch (IOException e) {
            throw FileFailures.cannotRead(name, e);
        }
    }

    private void addMatches(FileStorage storage, String files, @Nullable String entries) {
        Markers own = markers.computeIfAbsent(storage, Markers::new);
        CommitLogs foreign = logs.computeIfAbsent(storage, unused -> new CommitLogs(storage, readsParquet));
        List<Markers.Pinned> matches = own.find(files, foreign::note);
        boolean named = matches.get(0).file().path().equals(storage.absolute(files));
        for (Markers.Pinned pinned : matches) {
            try {
                if (!named) {
                    foreign.check(pinned.file().path());
                    foreign.check(pinned.realPath());
                }
            } catch (IOException e) {
                throw FileFailures.cannotRead(pinned.file().path(), e);
            }
            add(storage, pinned.file(), pinned.realPath(), entries);
        }
    }

    private void add(FileStorage storage, StoredFile file, String realPath, @Nullable String entries) {
        try {
            if (!SingleFile.hasRanges(storage) && (readsParquet || Archives.isZip(file.path()))) {
                throw new IOException(
                        "its format needs random access, and the server does not support range requests with an ETag or Last-Modified. Download it first");
            } else if (Archives.isArchive(file.path())) {
                archives.entries(storage, file, entries).forEach(entry -> found.add(new Found(realPath, entry)));
            } else {
                found.add(new Found(realPath, new InputFile(storage, file, null)));
            }
        } catch (IOException e) {
            throw FileFailures.cannotRead(file.path(), e);
        }
    }

    List<InputFile> files() {
        Set<String> seen = new HashSet<>();
        List<InputFile> files = new ArrayList<>();
        for (Found each : found) {
            if (seen.add(each.realPath + '/' + each.file.offset())) {
                files.add(each.file);
            }
        }
        return List.copyOf(files);
    }
}
