package dev.holdall.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Long-poll requests, which are answered with the final report when the program ends. A program usually ends right after
 * its last job, so a page that only polled would miss that job's outcome.
 */
final class LastPage {
    /** Each takes one of the six connections that a browser allows a server. */
    private static final int MAX_WAITING = 4;

    private static final int TIMEOUT_SECONDS = 2;

    private final Deque<HttpExchange> waiting = new ArrayDeque<>();

    /** Sends the headers now. If too many wait, the oldest gets an empty answer, and its page asks again. */
    synchronized void await(HttpExchange exchange) throws IOException {
        exchange.sendResponseHeaders(200, 0);
        exchange.getResponseBody().flush();
        waiting.add(exchange);
        if (waiting.size() > MAX_WAITING) {
            waiting.remove().close();
        }
    }

    /** Answers all requests. Other threads write, because a browser that has stopped reading must not keep the program alive. */
    synchronized void send(Supplier<String> page, ExecutorService threads) {
        if (waiting.isEmpty()) {
            return;
        }
        byte[] bytes = page.get().getBytes(UTF_8);
        List<Callable<Void>> answers = waiting.stream()
                .<Callable<Void>>map(exchange -> () -> {
                    try (exchange) {
                        exchange.getResponseBody().write(bytes);
                    }
                    return null;
                })
                .toList();
        waiting.clear();
        // The pages get the report even if an interrupt is what ends the program.
        boolean interrupted = Thread.interrupted();
        try {
            threads.invokeAll(answers, TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
