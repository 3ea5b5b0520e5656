package dev.holdall.internal.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.internal.files.Requests;
import dev.holdall.spi.storage.FileStorage;
import dev.holdall.text.Text;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackgroundSyncTest {
    @Test
    void aFailedForceCountsThoughALaterOneSucceeds() {
        AtomicBoolean failed = new AtomicBoolean();
        try (BackgroundSync sync = new BackgroundSync(syncing(path -> {
            if (!failed.getAndSet(true)) {
                throw new IOException("Input/output error");
            }
        }))) {
            sync.request("part");
            sync.request("part");
            sync.request("other");
            assertThatThrownBy(sync::await).isInstanceOf(IOException.class).hasMessage("Input/output error");
        }
    }

    @Test
    void aRequestDuringAForceOfTheSameFileIsForcedAgain() throws Exception {
        Semaphore begun = new Semaphore(0);
        Semaphore mayEnd = new Semaphore(0);
        AtomicInteger ended = new AtomicInteger();
        try (BackgroundSync sync = new BackgroundSync(syncing(path -> {
            begun.release();
            mayEnd.acquireUninterruptibly();
            ended.incrementAndGet();
        }))) {
            sync.request("part");
            begun.acquire();
            sync.request("part");
            mayEnd.release(2);
            sync.await();
            assertThat(ended).hasValue(2);
        }
    }

    private static FileStorage syncing(Requests.Request sync) {
        return (FileStorage) Proxy.newProxyInstance(
                FileStorage.class.getClassLoader(), new Class<?>[] {FileStorage.class}, (self, method, arguments) -> {
                    sync.send((String) arguments[0]);
                    return null;
                });
    }

    @Test
    void aLargeSingleFileHasItsPartitionsInOrder(@TempDir Path folder) throws IOException {
        String filler = " ".repeat(1000);
        Path file = folder.resolve("all.txt");
        long written = Bag.range(0, 30_000, 3)
                .map(n -> n + filler)
                .write(Text.to(file.toString()))
                .records();
        assertThat(written).isEqualTo(30_000);
        assertThat(Files.readAllLines(file).stream().map(line -> Long.valueOf(line.strip())))
                .isEqualTo(LongStream.range(0, 30_000).boxed().toList());
        assertThat(folder.toFile().list()).containsExactly("all.txt");
    }
}
