package dev.holdall.internal.shuffle;

import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SpillBuffer;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Task;
import java.util.ArrayList;
import java.util.List;

/** Writes pages, one after the other, to one spill buffer. */
public final class PageWriter {
    private record Ended(long start, long bytes, long records, int partition, int tag) {}

    private final SpillBuffer spill;
    private final ClassTable classes;
    private final List<Ended> ended = new ArrayList<>();
    private long start;
    private long records;
    private int largestRecord;

    /** For values that the task's own codec writes. */
    public PageWriter(Task task) {
        SpillSpace space = ((AbstractTask) task).space();
        this.spill = space.newBuffer();
        this.classes = space.classes();
    }

    /** Makes room for so many more bytes at once. */
    public void expect(long bytes) {
        spill.expect(bytes);
    }

    /** Adds one record to the open page. */
    public void append(byte[] bytes, int from, int length) {
        records++;
        largestRecord = Math.max(largestRecord, length);
        spill.append(bytes, from, length);
    }

    /** Ends the open page, unless it is empty. */
    public void endPage(int partition, int tag) {
        if (records > 0) {
            ended.add(new Ended(start, spill.size() - start, records, partition, tag));
            start = spill.size();
            records = 0;
        }
    }

    /** The pages that were ended. They last as long as the task's spill space. */
    public List<Page> finish() {
        spill.finish();
        if (ended.isEmpty()) {
            spill.close();
        }
        Page.Store store = new Page.Store(spill, classes, largestRecord);
        List<Page> pages = new ArrayList<>(ended.size());
        for (Ended page : ended) {
            pages.add(new Page(store, page.start(), page.bytes(), page.records(), page.partition(), page.tag()));
        }
        return pages;
    }
}
