package dev.holdall.internal.text;

import dev.holdall.internal.text.Decoding.Decoder;
import dev.holdall.spi.Task;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.BlockCursor;

/** The records that a scan finds in a block, decoded. */
final class BlockRecords<T> extends BlockCursor<T> {
    private final SplitFormat<T> format;
    private final Splitter.Scan scan;
    private final Decoder<T> decoder;
    private int next;

    BlockRecords(SplitFormat<T> format, Block block, int maxRecordBytes, Task task) {
        super(block, task);
        this.format = format;
        this.scan = format.splitter().scan(block, maxRecordBytes);
        this.decoder = format.decoders().take(format.decoding()::newDecoder);
    }

    @Override
    public boolean advance() {
        while (next < length() && startAt(scan.start(next))) {
            int start = start();
            int end = scan.end(start);
            next = scan.next();
            endAt(end);
            try {
                if (scan.isFiller(start, end)) {
                    continue;
                }
                T record = scan.isVerbatim() ? decoder.tryDecode(bytes, start, end, scan.isPrintable()) : null;
                if (record != null) {
                    scan.offerFollowing(decoder, start, end);
                    next = scan.next();
                    return emit(record);
                }
                String text = scan.text(start, end);
                if (!(format.decoding().skipsBlank() && text.isBlank())) {
                    return emit(decoder.decode(text));
                }
            } catch (Exception e) {
                reject(e);
            }
        }
        return end();
    }

    @Override
    protected void recycle() {
        format.decoders().give(decoder);
        scan.recycle();
    }
}
