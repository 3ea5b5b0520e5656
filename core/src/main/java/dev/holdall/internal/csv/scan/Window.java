package dev.holdall.internal.csv.scan;

import static dev.holdall.internal.bytes.Bytes.ONES;
import static dev.holdall.internal.bytes.Bytes.word;

import dev.holdall.internal.bytes.Bytes;

/**
 * Sixty-four bytes of text as masks, with a bit for each byte and the first as the lowest.
 *
 * <p>Which bytes are inside quotes is found by counting quotes, without a branch. That is right only while each quote
 * that opens stands at a field's start and each that closes at its end, so the first that does not is marked as {@link
 * #irregular}, and from there on the masks mean nothing.
 */
public final class Window {
    public static final int SIZE = Long.SIZE;

    private static final long LOW = 0x7F * ONES;
    private static final long HIGH = ~LOW;
    private static final long OVER_CR = (0x7F - '\r') * ONES;

    /** The index of the first byte. */
    int base;

    /** Those outside quotes. */
    long separators;

    /** Control characters up to CR outside quotes, other than the separator. Nearly all are line ends. */
    long ends;

    long irregular;

    /** The second quote of each doubled one. */
    long escapes;

    long nonAscii;

    private final long separatorWord;
    private final long quoteWord;
    private final long hasQuotes;

    // What the last byte of the window before was. All bits or none, and the lowest bit or none.
    private long wasQuoted;
    private long wasDelimiter;
    private long wasClosing;

    Window(Dialect dialect) {
        this.separatorWord = dialect.separator() * ONES;
        this.quoteWord = (dialect.quote() & 0x7F) * ONES;
        this.hasQuotes = dialect.quote() == Dialect.NO_QUOTE ? 0 : -1;
    }

    /** Makes the window an empty one that ends where a row begins. */
    void endAt(int row) {
        base = row - SIZE;
        separators = 0;
        ends = 0;
        irregular = 0;
        escapes = 0;
        nonAscii = 0;
        wasQuoted = 0;
        wasDelimiter = 1;
        wasClosing = 0;
    }

    void advance(byte[] bytes) {
        int at = base + SIZE;
        base = at;
        long a = word(bytes, at);
        long h = word(bytes, at + 56);
        long b = word(bytes, at + 8);
        long c = word(bytes, at + 16);
        long d = word(bytes, at + 24);
        long e = word(bytes, at + 32);
        long f = word(bytes, at + 40);
        long g = word(bytes, at + 48);
        long high = 0;
        if (((a | b | c | d | e | f | g | h) & HIGH) != 0) {
            high = gather(a, b, c, d, e, f, g, h);
            a &= LOW;
            b &= LOW;
            c &= LOW;
            d &= LOW;
            e &= LOW;
            f &= LOW;
            g &= LOW;
            h &= LOW;
        }
        long separator = ~(over(separatorWord, LOW, a, b, c, d, e, f, g, h) | high);
        long quote = ~(over(quoteWord, LOW, a, b, c, d, e, f, g, h) | high) & hasQuotes;
        long control = ~(over(0, OVER_CR, a, b, c, d, e, f, g, h) | high | separator);

        long quoted = parities(quote) ^ wasQuoted;
        long opening = quote & quoted;
        long closing = quote & ~quoted;
        long delimiter = (separator | control) & ~quoted;
        long afterDelimiter = (delimiter << 1) | wasDelimiter;
        long afterClosing = (closing << 1) | wasClosing;
        separators = separator & ~quoted;
        ends = control & ~quoted;
        irregular = (opening & ~(afterDelimiter | afterClosing)) | (afterClosing & ~(delimiter | opening));
        escapes = opening & afterClosing;
        nonAscii = high;
        wasQuoted = quoted >> 63;
        wasDelimiter = delimiter >>> 63;
        wasClosing = closing >>> 63;
    }

    /** The ASCII bytes whose sum overflows into the high bit, once {@code pattern} is taken out and {@code plus} added. */
    private static long over(long pattern, long plus, long a, long b, long c, long d, long e, long f, long g, long h) {
        return gather(
                (a ^ pattern) + plus,
                (b ^ pattern) + plus,
                (c ^ pattern) + plus,
                (d ^ pattern) + plus,
                (e ^ pattern) + plus,
                (f ^ pattern) + plus,
                (g ^ pattern) + plus,
                (h ^ pattern) + plus);
    }

    /** The high bits of eight words' bytes. */
    private static long gather(long a, long b, long c, long d, long e, long f, long g, long h) {
        long bits = Bytes.gather(Bytes.gather(Bytes.gather(Bytes.gather(0, h & HIGH), g & HIGH), f & HIGH), e & HIGH);
        return Bytes.gather(Bytes.gather(Bytes.gather(Bytes.gather(bits, d & HIGH), c & HIGH), b & HIGH), a & HIGH);
    }

    /** Each bit set where the bits up to and with it are odd in number. */
    private static long parities(long bits) {
        long odd = bits ^ (bits << 1);
        odd ^= odd << 2;
        odd ^= odd << 4;
        odd ^= odd << 8;
        odd ^= odd << 16;
        return odd ^ (odd << 32);
    }
}
