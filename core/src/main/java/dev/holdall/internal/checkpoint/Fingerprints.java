package dev.holdall.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Digests of one file's content. A prefix is identified by its length and by digests of its first and last bytes, which
 * takes two small reads of a plain file of any length, and one pass over a compressed one.
 */
final class Fingerprints {
    static final int END_BYTES = Content.MAX_SEEK_BYTES;
    private static final int BUFFER_BYTES = 64 << 10;
    private static final int DIGEST_BYTES = 8;

    private final Content content;
    private final Map<Integer, String> heads = new HashMap<>();
    private final Map<Long, String> tails = new HashMap<>();
    private byte @Nullable [] start;
    private long length = Content.UNKNOWN;

    Fingerprints(Content content) {
        this.content = content;
    }

    /** Takes the length and the tail from a bookmark that is known to cover the whole file, which saves reading it. */
    Fingerprints assume(Bookmark whole) {
        length = whole.offset();
        tails.put(length, whole.tail());
        return this;
    }

    /** The digest of the first {@code offset} bytes, up to {@link #END_BYTES}. Null if there are not that many. */
    @Nullable
    String head(long offset) throws IOException {
        int count = (int) Math.min(offset, END_BYTES);
        if (!heads.containsKey(count) && count <= start().length) {
            heads.put(count, digest(start(), count));
        }
        return heads.get(count);
    }

    /** Keeps only the digest of the start that is asked for most, as there may be a million files. */
    Fingerprints compact() throws IOException {
        heads.clear();
        heads.put(start().length, digest(start(), start().length));
        start = null;
        return this;
    }

    /** The digest of the last bytes before {@code offset}, or null if the content is shorter. */
    @Nullable
    String tail(long offset) throws IOException {
        if (offset <= END_BYTES) {
            return head(offset);
        }
        prepare(List.of(offset));
        return tails.get(offset);
    }

    long length() throws IOException {
        return prepare(List.of());
    }

    boolean isEmpty() throws IOException {
        return start().length == 0;
    }

    /** Finds the tails at these offsets and returns the length, in at most one pass. */
    long prepare(Collection<Long> offsets) throws IOException {
        if (length == Content.UNKNOWN) {
            length = content.seekableLength();
        }
        TreeSet<Long> wanted = new TreeSet<>(offsets);
        wanted.removeIf(offset -> tails.containsKey(offset) || (length != Content.UNKNOWN && offset > length));
        if (length != Content.UNKNOWN && wanted.isEmpty()) {
            return length;
        } else if (content.seekableLength() == Content.UNKNOWN) {
            scan(wanted);
            return length;
        }
        for (long offset : wanted) {
            byte[] bytes = read(Math.max(0, offset - END_BYTES), (int) Math.min(offset, END_BYTES));
            tails.put(offset, digest(bytes, bytes.length));
        }
        return length;
    }

    private void scan(NavigableSet<Long> offsets) throws IOException {
        // The buffer begins with the bytes before the position.
        byte[] buffer = new byte[END_BYTES + BUFFER_BYTES];
        int kept = 0;
        long position = 0;
        try (InputStream in = content.read(0)) {
            for (boolean ended = false; !ended; ) {
                Long next = offsets.higher(position);
                int wanted = (int) Math.min(BUFFER_BYTES, next == null ? Long.MAX_VALUE : next - position);
                int read = in.readNBytes(buffer, kept, wanted);
                int filled = kept + read;
                kept = Math.min(filled, END_BYTES);
                System.arraycopy(buffer, filled - kept, buffer, 0, kept);
                position += read;
                ended = read < wanted;
                if (ended || offsets.contains(position)) {
                    tails.put(position, digest(buffer, kept));
                }
            }
        }
        length = position;
    }

    private byte[] start() throws IOException {
        if (start == null) {
            start = read(0, END_BYTES);
        }
        return start;
    }

    /** Up to so many bytes. */
    private byte[] read(long from, int count) throws IOException {
        try (InputStream in = content.read(from)) {
            byte[] bytes = new byte[count];
            return Arrays.copyOf(bytes, in.readNBytes(bytes, 0, count));
        }
    }

    static String digest(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return digest(bytes, bytes.length);
    }

    private static String digest(byte[] bytes, int length) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(bytes, 0, length);
            return HexFormat.of().formatHex(sha.digest(), 0, DIGEST_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }
}
