package dev.holdall.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.holdall.internal.bytes.Bytes;
import dev.holdall.internal.bytes.Holes;
import dev.holdall.internal.bytes.LineEnds;
import dev.holdall.internal.bytes.Pool;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Framing;
import dev.holdall.spi.format.LineFormat;
import dev.holdall.spi.format.Slice;
import java.util.ArrayList;
import java.util.List;

/** Records that each run from a line that starts one up to the next such line, or up to a run of NULs. */
public record Entries(EntryStart start, Pool<EntryStart.LineTest> spareTests) implements Splitter {
    private static final int FIRST_PROBE = 4096;
    private static final int USUAL_PROBE = 256 << 10;
    private static final int MAX_PROBE = Integer.MAX_VALUE - 64;

    public Entries(EntryStart start) {
        this(start, new Pool<>());
    }

    @Override
    public long cut(Slice slice, long offset, long limit) {
        int maxRecordBytes = slice.options().maxRecordBytes();
        long end = Math.min(limit, slice.fileEnd());
        long tooFar = limit == NO_LIMIT ? offset + maxRecordBytes + 3 : end;
        Starts starts = new Starts(maxRecordBytes);
        long at = LineFormat.lineStart(slice, offset, tooFar);
        if (at < end && slice.peekBytes(at - 1, at)[0] == 0) {
            return at;
        }
        long size = FIRST_PROBE;
        while (at < end) {
            byte[] text = slice.peekBytes(at, at + Math.min(size, MAX_PROBE));
            int whole = at + text.length == slice.fileEnd() ? text.length : LineFormat.lastLineStart(text, text.length);
            if (whole == 0 && text.length > maxRecordBytes + 1) {
                return at;
            }
            byte[] bytes = FieldDecoder.padded(text, whole);
            for (int line = 0; line < whole && at + line < end; ) {
                int lineEnd = Holes.lineEnd(bytes, line);
                if (at + line >= tooFar || starts.test(bytes, line, lineEnd)) {
                    return at + line;
                } else if (bytes[lineEnd] == 0) {
                    return Math.min(end, at + lineEnd + Holes.MIN_LENGTH);
                }
                line = LineEnds.past(bytes, lineEnd);
            }
            at += whole;
            size = whole == 0 ? 2 * size : Math.min(4 * size, USUAL_PROBE);
        }
        return end;
    }

    @Override
    public Framing framing(int maxRecordBytes) {
        Starts starts = new Starts(maxRecordBytes);
        return new Framing() {
            @Override
            public int lastBoundary(byte[] bytes, int length) {
                int line = LineFormat.lastLineStart(bytes, length);
                if (length - line > maxRecordBytes + 1 || Holes.precede(bytes, line)) {
                    return line;
                }
                while (line > 0) {
                    int end = beforeLineEnd(bytes, 0, line);
                    line = end;
                    while (line > 0 && bytes[line - 1] != '\n' && bytes[line - 1] != '\r') {
                        line--;
                    }
                    if (starts.test(bytes, line, end)) {
                        break;
                    }
                }
                return line;
            }

            /** The pattern has to see all of the next entry's first line. */
            @Override
            public int lookAhead() {
                return maxRecordBytes + Framing.super.lookAhead();
            }

            @Override
            public boolean isOpenEnded() {
                return true;
            }
        };
    }

    @Override
    public Scan scan(Block block, int maxRecordBytes) {
        return new Lines(block, new Starts(maxRecordBytes));
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>(List.of(toString()));
        lines.addAll(start.details());
        return lines;
    }

    @Override
    public String toString() {
        return "entries that start with " + start;
    }

    /** {@code to}, less the line end just before it if there is one. */
    static int beforeLineEnd(byte[] bytes, int from, int to) {
        int end = to > from && bytes[to - 1] == '\n' ? to - 1 : to;
        return end > from && bytes[end - 1] == '\r' ? end - 1 : end;
    }

    /** Tests lines, for one thread. */
    private final class Starts {
        private final EntryStart.LineTest lineTest = spareTests.take(start::newTest);
        private final int maxRecordBytes;

        Starts(int maxRecordBytes) {
            this.maxRecordBytes = maxRecordBytes;
        }

        /** A line over the limit may never be seen whole, so it always starts an entry, which then fails the job. */
        boolean test(byte[] bytes, int from, int to) {
            return to - from > maxRecordBytes
                    || (bytes[from] > 0 ? lineTest.test(bytes, from, to) : testUnusual(bytes, from, to));
        }

        /** A byte order mark alone is a file's blank start. Before other text, it may be part of what a message quotes. */
        private boolean testUnusual(byte[] bytes, int from, int to) {
            int text = Holes.pastMarks(bytes, from);
            return bytes[text] == 0 || text == to || lineTest.test(bytes, text, to);
        }
    }

    private final class Lines implements Scan {
        private final Block block;
        private final byte[] bytes;
        private final LineEnds ends;
        private final Starts starts;
        private int next;

        // Of the record that has been found.
        private boolean lacksStart;
        private boolean cutOff;
        private boolean printable;

        /** Whether a CR or a byte order mark may lie between its lines. */
        private boolean hasOddBreak;

        /** Of the line at {@link #next}, if that is known to start an entry. */
        private int nextEnd = -1;

        private boolean nextPrintable;

        Lines(Block block, Starts starts) {
            this.block = block;
            this.bytes = block.bytes();
            this.ends = new LineEnds(bytes, block.length());
            this.starts = starts;
        }

        @Override
        public int start(int from) {
            return Holes.skipWithMarks(bytes, from);
        }

        @Override
        public int end(int from) {
            boolean known = from == next && nextEnd >= from;
            int end = known ? nextEnd : ends.find(from);
            lacksStart = !known && !starts.test(bytes, from, end);
            printable = known ? nextPrintable : ends.isPrintable();
            hasOddBreak = false;
            nextEnd = -1;
            for (next = LineEnds.past(bytes, end);
                    next < block.length() && bytes[end] != 0 && bytes[next] != 0;
                    next = LineEnds.past(bytes, end)) {
                int lineEnd = ends.find(bytes[next] == '\t' ? next + 1 : next); // a stack trace's lines start so
                if (starts.test(bytes, next, lineEnd)) {
                    nextEnd = lineEnd;
                    nextPrintable = ends.isPrintable();
                    break;
                }
                hasOddBreak |= bytes[end] == '\r' || bytes[next] == (byte) 0xEF;
                printable &= ends.isPrintable();
                end = lineEnd;
            }
            cutOff = bytes[end] == 0;
            return end;
        }

        @Override
        public void offerFollowing(Decoding.Decoder<?> decoder, int from, int to) {
            if (printable) {
                int limit = from + Math.min(starts.maxRecordBytes, block.length() - from);
                int last = decoder.takeFollowing(bytes, from, to, limit);
                nextEnd = last == to ? nextEnd : -1;
                next = LineEnds.past(bytes, last);
            }
        }

        @Override
        public void recycle() {
            spareTests.give(starts.lineTest);
        }

        @Override
        public int next() {
            return next;
        }

        @Override
        public boolean isFiller(int from, int to) {
            return lacksStart
                    && Colors.strip(new String(bytes, from, to - from, UTF_8)).isBlank();
        }

        @Override
        public boolean isVerbatim() {
            return !lacksStart && !hasOddBreak && !cutOff;
        }

        @Override
        public boolean isPrintable() {
            return printable;
        }

        @Override
        public String text(int from, int to) {
            if (cutOff) {
                throw Holes.cutOff();
            } else if (lacksStart) {
                throw new IllegalArgumentException("text before the first line that starts with " + start
                        + (block.offset() + from > 0 ? ", after NUL bytes" : "")
                        + ". If it is a banner or the rest of an entry, skipBadRecords() skips it");
            }
            String text = Bytes.text(bytes, from, to);
            if (!hasOddBreak) {
                return text;
            }
            text = text.replace("\r\n", "\n").replace('\r', '\n');
            return text.indexOf('\uFEFF') < 0 ? text : text.replaceAll("\n\uFEFF+", "\n");
        }
    }
}
