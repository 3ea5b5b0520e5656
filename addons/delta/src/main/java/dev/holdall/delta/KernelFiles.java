package dev.holdall.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.spi.storage.StoredFile;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Lets Delta Kernel use a storage, for one read or write of a table on one thread. A folder is listed once between commits. */
final class KernelFiles implements FileIO {
    private final TableFolder table;
    private final Set<String> listed = new HashSet<>();
    private final NavigableMap<String, StoredFile> known = new TreeMap<>();
    private final ByteArrayOutputStream draft = new ByteArrayOutputStream();

    KernelFiles(TableFolder table) {
        this.table = table;
    }

    @Override
    public CloseableIterator<FileStatus> listFrom(String first) throws IOException {
        String folder = first.substring(0, first.lastIndexOf('/'));
        if (listed.add(folder)) {
            for (StoredFile file : table.storage().list(folder)) {
                if (!file.folder()) {
                    known.put(file.path(), file);
                }
            }
        }
        return Utils.toCloseableIterator(known.tailMap(first).values().stream()
                .filter(file -> file.path().equals(folder + "/" + file.name()))
                .map(KernelFiles::status)
                .toList()
                .iterator());
    }

    @Override
    public FileStatus getFileStatus(String path) throws IOException {
        return status(find(path));
    }

    @Override
    public InputFile newInputFile(String path, long lengthIfKnown) {
        return new InputFile() {
            @Override
            public String path() {
                return path;
            }

            @Override
            public long length() throws IOException {
                return find(path).length();
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                SeekableFile file = table.open(find(path));
                return path.endsWith(".json") ? new NonBlankLines(file) : file;
            }
        };
    }

    private StoredFile find(String name) throws IOException {
        String path = table.within(name);
        StoredFile file = known.get(path);
        if (file == null) {
            file = table.find(path);
            known.put(path, file);
        }
        return file;
    }

    /** The modification time is left out. Only time travel by timestamp would need it. */
    private static FileStatus status(StoredFile file) {
        return FileStatus.of(file.path(), file.length(), 0);
    }

    @Override
    public String resolvePath(String path) {
        return path;
    }

    @Override
    public Optional<String> getConf(String key) {
        return Optional.empty();
    }

    /** A storage makes folders with their files. */
    @Override
    public boolean mkdirs(String path) {
        return true;
    }

    @Override
    public OutputFile newOutputFile(String path) {
        return new OutputFile() {
            @Override
            public String path() {
                return path;
            }

            @Override
            public PositionOutputStream create(boolean putIfAbsent) {
                return newDraft(path);
            }

            @Override
            public void writeAtomically(CloseableIterator<String> lines, boolean overwrite) throws IOException {
                ByteArrayOutputStream content = new ByteArrayOutputStream();
                try (lines) {
                    lines.forEachRemaining(line -> content.writeBytes((line + "\n").getBytes(UTF_8)));
                }
                commit(path, content.toByteArray());
            }
        };
    }

    private void commit(String path, byte[] content) throws FileAlreadyExistsException {
        listed.clear();
        boolean won;
        try {
            won = table.storage().createIfAbsent(path, content) || holds(path, content);
        } catch (IOException e) {
            // Kernel would repeat it hundreds of times, though the storage has made its own attempts.
            throw new UncheckedIOException(e);
        }
        if (!won) {
            throw new FileAlreadyExistsException(path);
        }
    }

    /** A request whose reply was lost is repeated, and finds its own commit. Taken for a rival's, it would be added twice. */
    private boolean holds(String path, byte[] content) throws IOException {
        StoredFile file = table.find(path);
        return file.length() == content.length && Arrays.equals(table.open(file).readAllBytes(), content);
    }

    /** Kernel also completes a checkpoint that has failed halfway, so it stays in memory until {@link #takeDraft}. */
    private PositionOutputStream newDraft(String path) {
        draft.reset();
        return new PositionOutputStream() {
            @Override
            public long getPos() {
                return draft.size();
            }

            @Override
            public void write(int b) {
                draft.write(b);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                draft.write(bytes, offset, length);
            }

            /** Kernel asks for its length. */
            @Override
            public void close() {
                known.put(path, new StoredFile(path, false, draft.size(), ""));
            }
        };
    }

    byte[] takeDraft() {
        return draft.toByteArray();
    }

    @Override
    public boolean delete(String path) {
        throw onlyAdds();
    }

    @Override
    public void copyFileAtomically(String from, String to, boolean overwrite) {
        throw onlyAdds();
    }

    private static UnsupportedOperationException onlyAdds() {
        return new UnsupportedOperationException("Holdall only adds to a Delta table's log");
    }
}
