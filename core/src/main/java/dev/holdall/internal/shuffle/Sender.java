package dev.holdall.internal.shuffle;

import dev.holdall.spi.Cursor;
import java.util.Collections;
import java.util.Iterator;

/** The step before an exchange by hash, which gives the pages of the entries that {@link #fill} writes. */
public abstract class Sender extends Cursor<Page> {
    protected final EntryWriter writer;
    private Iterator<Page> pages = Collections.emptyIterator();
    private boolean more = true;

    protected Sender(EntryWriter writer) {
        this.writer = writer;
    }

    /** Adds entries until the writer is full. False once there are no more. */
    protected abstract boolean fill();

    @Override
    public final boolean advance() {
        while (!pages.hasNext()) {
            if (!more) {
                return false;
            }
            more = fill();
            pages = writer.flush().iterator();
        }
        return emit(pages.next());
    }
}
