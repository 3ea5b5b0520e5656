package dev.holdall.internal.files;

import dev.holdall.internal.bytes.BulkInput;
import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.compression.Signature;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.spi.storage.StoredFile;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The entries of a tar archive. It has no list of its own, so finding them takes one pass over all of it. */
public final class TarArchive {
    private static final int RECORD_BYTES = 512;
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int MAX_LINKS = 16;

    /** A folder of {@code tar -g}. The names of its files follow it, which the library would take for the next header. */
    private static final byte LISTED_FOLDER = 'D';

    /** {@code unpacked} is null where the archive can be read at any offset. */
    private record Member(
            String name,
            long offset,
            long storedSize,
            @Nullable String refusal,
            @Nullable UnpackedTar unpacked) implements ArchiveMember {
        @Override
        public boolean isFolder() {
            return false;
        }

        @Override
        public InputStream read(FileStorage storage, StoredFile archive) throws IOException {
            return unpacked == null ? storage.read(archive, offset, offset + storedSize) : unpacked.read(offset);
        }
    }

    private final FileStorage storage;
    private final StoredFile file;
    private final boolean hasRanges;

    /** Of entries with one name the last counts, as when the archive is extracted. */
    private final NavigableMap<String, Member> members = new TreeMap<>();

    /** The name that each link leads to. */
    private final Map<String, String> links = new HashMap<>();

    public TarArchive(FileStorage storage, StoredFile file) throws IOException {
        this.storage = storage;
        this.file = file;
        try (BufferedInputStream stored = new BufferedInputStream(SingleFile.open(storage, file), BUFFER_BYTES)) {
            Compression compression = compression(stored);
            this.hasRanges = compression == Compression.NONE && SingleFile.hasRanges(storage);
            try (InputStream content = compression.decompress(stored)) {
                scan(new Counted(content));
            }
        } catch (IllegalArgumentException e) {
            throw damaged(e);
        }
    }

    /** The archive without its compression. */
    static InputStream open(FileStorage storage, StoredFile file) throws IOException {
        BufferedInputStream stored = new BufferedInputStream(SingleFile.open(storage, file), BUFFER_BYTES);
        try {
            return compression(stored).decompress(stored);
        } catch (IOException | RuntimeException e) {
            stored.close();
            throw e;
        }
    }

    private static Compression compression(BufferedInputStream stored) throws IOException {
        stored.mark(Signature.HEAD_BYTES);
        byte[] head = stored.readNBytes(Signature.HEAD_BYTES);
        stored.reset();
        return Compression.ofContent(head);
    }

    private void scan(Counted content) throws IOException {
        // By its superclass, whose methods are the same in the older versions that Spark brings.
        ArchiveInputStream<?> tar = new TarArchiveInputStream(content, RECORD_BYTES, "UTF-8");
        long end = 0;
        for (TarArchiveEntry entry; (entry = (TarArchiveEntry) tar.getNextEntry()) != null; ) {
            if (!entry.isCheckSumOK()) {
                throw damaged(null);
            } else if (Thread.currentThread().isInterrupted()) {
                throw FileFailures.interrupted();
            }
            add(entry, content.count);
            end = content.count + (entry.isSparse() ? 0 : entry.getSize());
            if (entry.isDirectory() && entry.getSize() > 0 && entry.getLinkFlag() == LISTED_FOLDER) {
                content.skipNBytes(entry.getSize() + Math.floorMod(-entry.getSize(), RECORD_BYTES));
            }
        }
        // The library accepts an archive that is cut off between two entries, and ignores data after its end.
        if (content.count < end + RECORD_BYTES + Math.floorMod(-end, RECORD_BYTES)) {
            throw new EOFException();
        }
        byte[] rest = new byte[BUFFER_BYTES];
        byte[] zeros = new byte[BUFFER_BYTES];
        for (int count; (count = content.read(rest)) >= 0; ) {
            if (!Arrays.equals(rest, 0, count, zeros, 0, count)) {
                throw new IOException(
                        "there is more data after the archive's end. If several archives were concatenated, read each separately");
            }
        }
    }

    private void add(TarArchiveEntry entry, long offset) {
        if (entry.isDirectory() || entry.isFIFO() || entry.isCharacterDevice() || entry.isBlockDevice()) {
            return;
        }
        String name = plain(entry.getName());
        String target = entry.getLinkName();
        String refusal = entry.isSparse() ? "is a sparse file. Extract the archive first" : null;
        links.remove(name);
        if (entry.isLink() || entry.isSymbolicLink()) {
            refusal = "is a link to something outside the archive. Choose the other entries with a pattern after !/";
            String path = entry.isLink() || target.startsWith("/") ? target : FilenameUtils.getPath(name) + target;
            String normal = FilenameUtils.normalizeNoEndSeparator(path, true);
            links.put(name, normal == null ? path : plain(normal));
        }
        members.put(name, new Member(name, offset, entry.getSize(), refusal, null));
    }

    /** An entry's name, or a pattern for it, without the {@code ./} or {@code /} that tar may have put before it. */
    public static String plain(String name) {
        return name.replaceFirst("^(\\.?/)++", "");
    }

    /** The files, and the links that do not lead to folders. */
    public List<ArchiveMember> members() {
        List<ArchiveMember> all = new ArrayList<>();
        members.forEach((name, member) -> {
            String target = name;
            for (int i = 0; i < MAX_LINKS; i++) {
                target = links.getOrDefault(target, target);
            }
            Member content = members.getOrDefault(target, member);
            String below = members.ceilingKey(target + "/");
            if (members.containsKey(target) || below == null || !below.startsWith(target + "/")) {
                all.add(new Member(name, content.offset, content.storedSize, content.refusal, null));
            }
        });
        return all;
    }

    /** Some of the {@link #members}, ready to be read in any order. */
    public List<ArchiveMember> readable(List<ArchiveMember> chosen) throws IOException {
        for (ArchiveMember each : chosen) {
            if (each instanceof Member member && member.refusal != null) {
                throw new IOException(member.name + " " + member.refusal);
            }
        }
        UnpackedTar unpacked = hasRanges ? null : new UnpackedTar(storage, file, chosen);
        return chosen.stream()
                .<ArchiveMember>map(each -> new Member(each.name(), each.offset(), each.storedSize(), null, unpacked))
                .toList();
    }

    private static final class Counted extends BulkInput {
        private final InputStream content;
        long count;

        Counted(InputStream content) {
            this.content = content;
        }

        @Override
        protected int readSome(byte[] into, int offset, int length) throws IOException {
            int read = content.read(into, offset, length);
            count += Math.max(0, read);
            return read;
        }
    }

    private static IOException damaged(@Nullable Exception cause) {
        return new IOException("it is not a tar archive, or is damaged", cause);
    }
}
