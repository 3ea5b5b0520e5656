package dev.holdall.internal.shuffle;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.spill.SpillBuffer;
import dev.holdall.internal.spill.SpillSpace;
import dev.holdall.spi.Cursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exchange within one JVM, where no byte moves: senders list their pages, and each partition looks up its own.
 *
 * <p>One index lists pages of one store and tag, for rising partitions. The indexes of a job grow with its size times
 * its partitions, so those that the spill space has no room for go to a spill buffer.
 */
public abstract class PageIndex {
    private static final int FEW_PAGES = 8;
    private static final int BYTES_TO_LIST_A_PAGE = 56;

    private PageIndex() {}

    abstract @Nullable Page find(int partition);

    /** Reads all pages of one sender, and returns their indexes. */
    @SuppressWarnings("ReferenceEquality") // a store is a place
    public static List<PageIndex> send(Cursor<Page> pages, SpillSpace space) {
        List<PageIndex> indexes = new ArrayList<>();
        List<Page> rising = new ArrayList<>();
        while (pages.advance()) {
            Page page = pages.current();
            Page last = rising.isEmpty() ? null : rising.get(rising.size() - 1);
            if (last != null
                    && (page.store != last.store || page.tag() != last.tag() || page.partition() <= last.partition())) {
                indexes.add(of(rising, space));
                rising.clear();
            }
            rising.add(page);
        }
        if (!rising.isEmpty()) {
            indexes.add(of(rising, space));
        }
        return indexes;
    }

    /** The pages for one partition, in the order of the indexes. */
    public static Cursor<Page> receive(List<PageIndex> indexes, int partition) {
        Iterator<PageIndex> left = indexes.iterator();
        return new Cursor<Page>() {
            @Override
            public boolean advance() {
                while (left.hasNext()) {
                    Page page = left.next().find(partition);
                    if (page != null) {
                        return emit(page);
                    }
                }
                return false;
            }
        };
    }

    private static PageIndex of(List<Page> pages, SpillSpace space) {
        return pages.size() <= FEW_PAGES || space.tryReserveIndex((long) BYTES_TO_LIST_A_PAGE * pages.size())
                ? new InHeap(pages)
                : new Spilled(pages, space.newBuffer());
    }

    private static final class InHeap extends PageIndex {
        private final Page[] pages;
        private final int[] partitions;

        InHeap(List<Page> listed) {
            pages = listed.toArray(new Page[0]);
            partitions = new int[pages.length];
            for (int i = 0; i < pages.length; i++) {
                partitions[i] = pages[i].partition();
            }
        }

        @Override
        @Nullable
        Page find(int partition) {
            int i = Arrays.binarySearch(partitions, partition);
            return i < 0 ? null : pages[i];
        }
    }

    /** A slot for each partition from the first page's to the last one's. */
    private static final class Spilled extends PageIndex {
        private static final int SLOT_BYTES = 1 + 3 * Long.BYTES;

        private final Page first;
        private final SpillBuffer slots;

        Spilled(List<Page> pages, SpillBuffer slots) {
            this.first = pages.get(0);
            this.slots = slots;
            Output out = new Output(offset(pages.get(pages.size() - 1).partition() + 1));
            for (Page page : pages) {
                out.setPosition(offset(page.partition()));
                out.writeBoolean(true);
                out.writeLong(page.start);
                out.writeLong(page.bytes());
                out.writeLong(page.records());
            }
            slots.append(out.getBuffer(), 0, out.position());
            slots.finish();
        }

        private int offset(int partition) {
            return (partition - first.partition()) * SLOT_BYTES;
        }

        @Override
        @Nullable
        Page find(int partition) {
            int offset = offset(partition);
            if (offset < 0 || offset >= slots.size()) {
                return null;
            }
            Input slot = slots.load(offset, SLOT_BYTES);
            return slot.readBoolean()
                    ? new Page(first.store, slot.readLong(), slot.readLong(), slot.readLong(), partition, first.tag())
                    : null;
        }
    }
}
