package dev.holdall.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.holdall.io.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Stands between a client and the test server, notes the requests, and drops connections when told to. */
final class Relay implements AutoCloseable {
    private static final Pattern REQUEST = Pattern.compile("^(GET|HEAD|PUT|POST|DELETE) /\\S* HTTP/1.1");

    final List<String> requests = new CopyOnWriteArrayList<>();
    final AtomicLong answeredBytes = new AtomicLong();
    final AtomicInteger dropped = new AtomicInteger();

    /** A connection is dropped once it has carried so many bytes of answers. */
    volatile long dropAfter = Long.MAX_VALUE;

    /** Runs just before a drop. */
    volatile Runnable onDrop = () -> {};

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();

    private interface Work {
        void run() throws IOException;
    }

    Relay(URI server) throws IOException {
        start(() -> {
            while (true) {
                Socket near = listener.accept();
                Socket far = new Socket(listener.getInetAddress(), server.getPort());
                for (Socket socket : List.of(near, far)) {
                    socket.setTcpNoDelay(true);
                    sockets.add(socket);
                }
                start(() -> ask(near, far));
                start(() -> answer(far, near));
            }
        });
    }

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + listener.getLocalPort());
    }

    Storage storage() {
        return S3.builder().endpoint(endpoint()).build();
    }

    /** Ends every open connection, as a restart of the server does. */
    void hangUp() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private void ask(Socket near, Socket far) throws IOException {
        try (InputStream in = near.getInputStream();
                OutputStream out = far.getOutputStream()) {
            byte[] bytes = new byte[1 << 16];
            for (int read = in.read(bytes); read > 0; read = in.read(bytes)) {
                String text = new String(bytes, 0, Math.min(read, 2048), ISO_8859_1);
                if (REQUEST.matcher(text).find()) {
                    requests.add(text);
                }
                out.write(bytes, 0, read);
            }
        }
    }

    private void answer(Socket far, Socket near) throws IOException {
        try (InputStream in = far.getInputStream();
                OutputStream out = near.getOutputStream()) {
            byte[] bytes = new byte[1 << 16];
            long carried = 0;
            for (int read = in.read(bytes); read > 0; read = in.read(bytes)) {
                int passed = (int) Math.max(0, Math.min(read, dropAfter - carried));
                out.write(bytes, 0, passed);
                answeredBytes.addAndGet(passed);
                carried += passed;
                if (passed < read) {
                    dropped.incrementAndGet();
                    onDrop.run();
                    return;
                }
            }
        }
    }

    private static void start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // One side has hung up, which is how every one of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        hangUp();
    }
}
