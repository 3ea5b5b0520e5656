package dev.holdall.internal.write;

import dev.holdall.internal.files.Marker;
import dev.holdall.internal.files.Requests;
import dev.holdall.spi.storage.FileStorage;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;

/**
 * The files that one write adds to an output. They are put in place under a marker that hides them from readers, so
 * deleting that marker publishes all of them in one step. No other write uses their names, so they can be taken back at
 * any time before that, also without the output's lock.
 */
record Append(FileStorage storage, Marker marker, Collection<String> files) implements Transaction.Prepared {
    /** Moves the files into place, hidden, so that they survive a loss of power. */
    void prepare(Map<String, StagedFile> parts, Staging staging) throws IOException {
        marker.store(storage, staging.folder());
        Requests.each(
                storage,
                files,
                file -> storage.move(Objects.requireNonNull(parts.get(file)).path(), file));
        syncFolders();
        staging.syncFolders();
    }

    @Override
    public String markerPath() {
        return marker.path();
    }

    @Override
    public void reveal() throws IOException {
        reveal(storage, marker.path());
    }

    static void reveal(FileStorage storage, String marker) throws IOException {
        String markers = marker.substring(0, marker.lastIndexOf('/'));
        storage.delete(marker);
        storage.sync(markers);
        Staging.deleteIfEmpty(storage, markers);
    }

    @Override
    public void takeBack() throws IOException {
        Requests.each(storage, files, storage::delete);
        syncFolders();
        for (String folder : marker.output().foldersOf(files).descendingSet()) {
            Staging.deleteIfEmpty(storage, folder);
        }
        reveal();
    }

    private void syncFolders() throws IOException {
        for (String folder : marker.output().foldersOf(files)) {
            storage.sync(folder);
        }
        storage.sync(marker.output().root);
    }
}
