package dev.holdall.internal.scheduler;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.holdall.engine.HoldallException;
import dev.holdall.internal.spill.Budget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Pages of bytes. Caffeine chooses those that stay in the heap, and the others go to a file. Thread-safe. */
final class PageStore {
    private static final int BYTES_FOR_AN_ENTRY = 160;

    private final Budget budget;
    private final Path folder;
    private final PageFile file;
    private final Cache<CachePage, CachePage> inHeap;

    /**
     * A failure to write an evicted page, which Caffeine would only log. That page stays in the heap, and adding the
     * next one throws.
     */
    private final AtomicReference<@Nullable IOException> failedEviction = new AtomicReference<>();

    PageStore(Budget budget, Path folder) {
        this.budget = budget;
        this.folder = folder;
        this.file = new PageFile(folder);
        this.inHeap = Caffeine.newBuilder()
                .executor(Runnable::run)
                // Leaves room to admit a page, so that Caffeine, and not the order of arrival, decides which ones stay.
                .maximumWeight(budget.capacity() / 10 * 9)
                .<CachePage, CachePage>weigher((page, same) -> page.weight())
                .<CachePage, CachePage>evictionListener(
                        (page, same, cause) -> Objects.requireNonNull(page).spill())
                .build();
    }

    CachePage add(byte[] bytes) {
        CachePage page = new CachePage(bytes);
        if (page.reserve()) {
            inHeap.put(page, page);
        } else {
            page.spill();
        }
        IOException failure = failedEviction.getAndSet(null);
        if (failure != null) {
            page.free();
            throw failure("write to", failure);
        }
        return page;
    }

    private HoldallException failure(String verb, IOException cause) {
        return new HoldallException(
                "persist cannot " + verb + " the spill folder " + folder + ": " + cause
                        + ". Make room there, or choose another with LocalEngine.builder().spillTo(folder)",
                cause);
    }

    final class CachePage {
        private final int length;
        private byte @Nullable [] bytes;
        private long reserved;
        private int address = -1;

        private CachePage(byte[] bytes) {
            this.length = bytes.length;
            this.bytes = bytes;
        }

        private int weight() {
            return (int) Math.min(Integer.MAX_VALUE, (long) length + BYTES_FOR_AN_ENTRY);
        }

        private synchronized boolean reserve() {
            reserved = budget.reserve(weight()) ? weight() : 0;
            return reserved > 0;
        }

        byte[] read() {
            // Tells Caffeine that it is in use.
            CachePage unused = inHeap.getIfPresent(this);
            synchronized (this) {
                try {
                    return bytes != null ? bytes : file.read(address, length);
                } catch (IOException e) {
                    throw failure("read from", e);
                }
            }
        }

        private synchronized void spill() {
            try {
                if (bytes != null) {
                    address = file.write(bytes);
                    leaveHeap();
                }
            } catch (IOException e) {
                failedEviction.set(e);
            }
        }

        void free() {
            inHeap.invalidate(this);
            synchronized (this) {
                leaveHeap();
                try {
                    if (address >= 0) {
                        file.free(address, length);
                    }
                } catch (IOException e) {
                    // Nobody wants these bytes, and the file goes with the process.
                }
                address = -1;
            }
        }

        private void leaveHeap() {
            bytes = null;
            budget.release(reserved);
            reserved = 0;
        }
    }
}
