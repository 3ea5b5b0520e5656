package dev.holdall.internal.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.checkpoint.Bookmark.Origin;
import dev.holdall.internal.checkpoint.Ledger.HiddenAppend;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

/**
 * What a checkpoint's file holds, and its text, which docs/incremental-jobs.md describes.
 *
 * @param id tells this checkpoint's appends from those of others
 */
record LedgerFile(String id, List<Bookmark> bookmarks, List<HiddenAppend> appends) {
    private static final String MAGIC = "holdall checkpoint ";
    private static final String VERSION = "1";
    private static final String CHECKSUM = "checksum ";
    private static final String NONE = "-";
    private static final String ASSUMED = "?";

    byte[] toBytes() {
        StringBuilder text = new StringBuilder(MAGIC + VERSION + "\nid " + id + "\n");
        Origin origin = null;
        for (Bookmark bookmark : bookmarks) {
            if (!bookmark.origin().equals(origin)) {
                origin = bookmark.origin();
                line(text, "reader", origin.decoding(), escape(origin.patterns()));
            }
            line(
                    text,
                    bookmark.isCopy() ? "copy" : "file",
                    bookmark.offset() + (bookmark.isAssumed() ? ASSUMED : ""),
                    bookmark.lines() == Content.UNKNOWN ? NONE : Long.toString(bookmark.lines()),
                    bookmark.head(),
                    bookmark.tail(),
                    Objects.requireNonNullElse(bookmark.version(), NONE),
                    Objects.requireNonNullElse(bookmark.inode(), NONE),
                    Integer.toString(bookmark.missed()),
                    escape(bookmark.path()));
        }
        for (HiddenAppend append : appends) {
            line(text, "append", append.usesDefaultStorage() ? "default" : "given", escape(append.marker()));
        }
        return (text + checksum(text.toString())).getBytes(UTF_8);
    }

    private static void line(StringBuilder text, String... fields) {
        text.append(String.join(" ", fields)).append('\n');
    }

    private static String checksum(String text) {
        return CHECKSUM + Fingerprints.digest(text) + "\n";
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            escaped.append(c < ' ' || c == '%' ? "%" + HexFormat.of().toHexDigits((byte) c) : String.valueOf(c));
        }
        return escaped.toString();
    }

    private static String unescape(String text) {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    }

    static LedgerFile parse(byte[] bytes) throws IOException {
        // A version control system may have changed the line ends.
        String text = new String(bytes, UTF_8).replace("\r\n", "\n");
        String version = text.lines().findFirst().orElse("");
        if (!version.matches(MAGIC + "\\d{1,4}")) {
            throw damaged("it is damaged, or is not a checkpoint");
        } else if (!version.equals(MAGIC + VERSION)) {
            throw new IOException(
                    "it has version " + version.substring(MAGIC.length()) + ", which needs a later version of Holdall");
        }
        String body = text.substring(0, text.lastIndexOf("\n" + CHECKSUM) + 1);
        if (!text.equals(body + checksum(body))) {
            throw damaged("it is damaged: its checksum does not match");
        }
        try {
            return parse(body.lines().skip(1).toList());
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw damaged("it is damaged: a line cannot be parsed");
        }
    }

    private static LedgerFile parse(List<String> lines) {
        List<Bookmark> bookmarks = new ArrayList<>();
        List<HiddenAppend> appends = new ArrayList<>();
        Origin origin = new Origin("", "");
        for (String line : lines.subList(1, lines.size())) {
            String[] fields = line.split(" ", 3);
            switch (fields[0]) {
                case "reader" -> origin = new Origin(unescape(fields[2]), fields[1]);
                case "append" -> appends.add(new HiddenAppend(unescape(fields[2]), fields[1].equals("default")));
                case "file", "copy" -> bookmarks.add(bookmark(origin, line.split(" ", 9)));
                default -> throw new IllegalArgumentException();
            }
        }
        return new LedgerFile(lines.get(0).substring("id ".length()), bookmarks, appends);
    }

    private static Bookmark bookmark(Origin origin, String[] fields) {
        return new Bookmark(
                origin,
                fields[0].equals("copy"),
                Long.parseLong(fields[1].replace(ASSUMED, "")),
                fields[1].endsWith(ASSUMED),
                fields[2].equals(NONE) ? Content.UNKNOWN : Long.parseLong(fields[2]),
                fields[3],
                fields[4],
                fields[5].equals(NONE) ? null : fields[5],
                fields[6].equals(NONE) ? null : fields[6],
                Integer.parseInt(fields[7]),
                unescape(fields[8]));
    }

    private static IOException damaged(String reason) {
        return new IOException(reason + ". Restore it from a backup, or delete it to read all files again");
    }
}
