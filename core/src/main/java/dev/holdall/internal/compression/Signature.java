package dev.holdall.internal.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;

/** Refuses a file whose first bytes show that it is not the text it is taken for, rather than read it as garbage. */
public final class Signature {
    public static final int HEAD_BYTES = 512;

    private static final int MIN_CONTROLS = 8;

    private static final String TAR =
            "it is a tar archive, not text. An archive needs a name that ends in .tar, .tgz, .tar.gz or similar, and cannot be inside another archive";

    private record Magic(int offset, String bytes, String reason) {}

    private static final List<Magic> MAGIC = List.of(
            new Magic(
                    0,
                    "PK\3\4",
                    "it is a zip archive or a spreadsheet. An archive needs a name that ends in .zip, and cannot be inside another archive. Save a spreadsheet as CSV"),
            new Magic(0, "\320\317\021\340", "it is an Office document, not text. Save a spreadsheet as CSV"),
            new Magic(0, "PAR1\025", "it is a Parquet file, not text. Use Parquet.read"),
            new Magic(257, "ustar\0", TAR),
            new Magic(257, "ustar  \0", TAR));

    private Signature() {}

    /**
     * Checks the start of a file that has no byte order mark.
     *
     * @param trusted whether the user has said what the encoding is, so that only magic numbers count
     */
    public static void check(byte[] head, boolean trusted) throws IOException {
        if (Compression.ofContent(head) != Compression.NONE) {
            throw new IOException("it has been compressed twice. Decompress it once first");
        }
        String bytes = new String(head, ISO_8859_1);
        for (Magic magic : MAGIC) {
            if (bytes.startsWith(magic.bytes, magic.offset)) {
                throw new IOException(magic.reason);
            }
        }
        if (trusted || bytes.indexOf(0) < 0) {
            return;
        }
        // In UTF-16, the alphabets from Latin to Arabic have a high byte below that of a tab.
        int[] low = new int[2];
        int controls = 0;
        for (int i = 0; i < head.length; i++) {
            low[i & 1] += head[i] >= 0 && head[i] < '\t' ? 1 : 0;
            controls += head[i] >= 0 && head[i] < ' ' && !Character.isWhitespace(head[i]) ? 1 : 0;
        }
        int pairs = head.length / 2;
        if (pairs > 1 && 4 * Math.max(low[0], low[1]) >= 3 * pairs && 5 * Math.min(low[0], low[1]) <= 3 * pairs) {
            String name =
                    (4 * Math.min(low[0], low[1]) > pairs ? "UTF-32" : "UTF-16") + (low[1] > low[0] ? "LE" : "BE");
            throw new IOException(
                    "it looks like " + name + " without a byte order mark. Name its encoding with charset(...)");
        }
        // The last character may be cut in two.
        if (controls >= MIN_CONTROLS
                && new String(head, UTF_8).replaceFirst("\uFFFD$", "").contains("\uFFFD")) {
            throw new IOException("it looks like binary data. If it is text, name its encoding with charset(...)");
        }
    }
}
