package dev.holdall.spi.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.jspecify.annotations.Nullable;

/** The bytes by which a file names its charset. Loading Commons IO's takes a short job as long as reading 10 MB. */
enum ByteOrderMark {
    UTF_8("UTF-8", "\u00EF\u00BB\u00BF"),
    /** It begins like that of UTF-16LE, so it comes first. */
    UTF_32LE("UTF-32LE", "\u00FF\u00FE\0\0"),
    UTF_32BE("UTF-32BE", "\0\0\u00FE\u00FF"),
    UTF_16LE("UTF-16LE", "\u00FF\u00FE"),
    UTF_16BE("UTF-16BE", "\u00FE\u00FF");

    final String charset;

    /** A character for each byte. */
    private final String bytes;

    ByteOrderMark(String charset, String bytes) {
        this.charset = charset;
        this.bytes = bytes;
    }

    static @Nullable ByteOrderMark atStartOf(byte[] head) {
        String text = new String(head, ISO_8859_1);
        for (ByteOrderMark mark : values()) {
            if (text.startsWith(mark.bytes)) {
                return mark;
            }
        }
        return null;
    }

    int length() {
        return bytes.length();
    }
}
