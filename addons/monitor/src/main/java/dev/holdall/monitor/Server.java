package dev.holdall.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Serves the pages, which quote users' data, to this program's user alone. The loopback address keeps out other machines,
 * and a secret in the path keeps out other users. The check of {@code Host} keeps out web sites that rebind their name to
 * 127.0.0.1.
 */
final class Server {
    /** With any port, as an SSH tunnel may change it. */
    private static final Pattern OWN_HOST = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?");

    private static final Pattern JOB = Pattern.compile("job=(\\d{1,18})");

    private final History history;
    private final LastPage lastPage = new LastPage();
    private final HttpServer http;
    private final String root;
    private final ExecutorService threads =
            Executors.newCachedThreadPool(work -> Ticker.daemon("holdall-dashboard", work));

    Server(History history) throws IOException {
        this.history = history;
        byte[] secret = new byte[12];
        new SecureRandom().nextBytes(secret);
        this.root = "/" + HexFormat.of().formatHex(secret) + "/";
        this.http = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        http.createContext("/", this::handle);
        http.setExecutor(threads);
        // The server's own thread is a daemon only if the one that starts it is.
        CompletableFuture.runAsync(http::start, threads).join();
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + http.getAddress().getPort() + root);
    }

    /** Sends the final report to the open pages, and stops. May be called twice. */
    void close() {
        lastPage.send(() -> history.show(HtmlPage::report), threads);
        http.stop(0);
        threads.shutdown();
    }

    private void handle(HttpExchange exchange) throws IOException {
        boolean answered = true;
        try {
            List<String> hosts = exchange.getRequestHeaders().getOrDefault("Host", List.of());
            String method = exchange.getRequestMethod();
            String path = exchange.getRequestURI().getRawPath();
            if (hosts.size() != 1 || !OWN_HOST.matcher(hosts.get(0)).matches()) {
                send(exchange, 403, "The dashboard answers only to 127.0.0.1 and localhost.\n");
            } else if (!method.equals("GET") && !method.equals("HEAD")) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, 405, "The dashboard is read-only.\n");
            } else if (matches(path, root)) {
                Matcher job =
                        JOB.matcher(String.valueOf(exchange.getRequestURI().getRawQuery()));
                long number = job.matches() ? Long.parseLong(job.group(1)) : 0;
                send(exchange, 200, history.show(jobs -> HtmlPage.live(jobs, number)));
            } else if (matches(path, root + HtmlPage.REPORT)) {
                send(exchange, 200, history.show(HtmlPage::report));
            } else if (matches(path, root + "last.html") && method.equals("GET")) {
                setHeaders(exchange, 200);
                lastPage.await(exchange);
                answered = false;
            } else if (matches(path + "/", root)) {
                exchange.getResponseHeaders().set("Location", root);
                send(exchange, 302, "The address ends in a slash.\n");
            } else {
                send(exchange, 404, "Open the whole address that the program gave, with its path.\n");
            }
        } finally {
            if (answered) {
                exchange.close();
            }
        }
    }

    /** Compares in constant time, so that timing does not reveal the secret. */
    private static boolean matches(String path, String secret) {
        return MessageDigest.isEqual(path.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    private static void setHeaders(HttpExchange exchange, int status) {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", (status == 200 ? "text/html" : "text/plain") + "; charset=utf-8");
        headers.set("Content-Security-Policy", HtmlPage.POLICY);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Referrer-Policy", "no-referrer");
        headers.set("Cache-Control", "no-store");
    }

    private static void send(HttpExchange exchange, int status, String body) throws IOException {
        setHeaders(exchange, status);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
            return;
        }
        byte[] bytes = body.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
