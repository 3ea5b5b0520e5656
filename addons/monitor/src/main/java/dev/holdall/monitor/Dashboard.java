package dev.holdall.monitor;

import dev.holdall.engine.HoldallException;
import dev.holdall.engine.JobEvent;
import dev.holdall.engine.JobListener;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A live, read-only web page of the running jobs and the last 50 that have ended. It shows each job's plan with the
 * records and time of each step, and its tasks, throughput, memory, bad records and errors. Give it to
 * {@code LocalEngine.builder().listener(...)}.
 *
 * <p>The page loads nothing from outside. It is served until the dashboard is closed or the program ends, and does not
 * keep the program running. Thread-safe, and several engines may share it.
 */
public final class Dashboard implements JobListener, AutoCloseable {
    private final History history = new History();
    private final Server server;
    private final Thread atExit;

    private Dashboard() throws IOException {
        this.server = new Server(history);
        this.atExit = new Thread(server::close, "holdall-dashboard-exit");
        Runtime.getRuntime().addShutdownHook(atExit);
    }

    /** Starts serving on a free port of 127.0.0.1. It prints nothing, so show the {@link #address} yourself. */
    public static Dashboard start() {
        try {
            return new Dashboard();
        } catch (IOException e) {
            throw new HoldallException("Cannot start the dashboard on 127.0.0.1: " + e, e);
        }
    }

    /** The page's URL. Its path is a random secret, so that other users of the machine cannot open it. */
    public URI address() {
        return server.address();
    }

    /**
     * Writes the current state of the kept jobs to one self-contained HTML file, replacing any that exists. Works after
     * {@link #close} too. The report contains file names and error messages, which quote a bad value but never a whole
     * record.
     */
    public void save(Path file) {
        try {
            Files.writeString(file, history.show(HtmlPage::report));
        } catch (IOException e) {
            throw new HoldallException("Cannot write " + file + ": " + e, e);
        }
    }

    @Override
    public void onEvent(JobEvent event) {
        history.add(event);
    }

    /** Sends the final state of all jobs to the open pages, and frees the port. Later jobs are ignored. */
    @Override
    public void close() {
        history.close();
        server.close();
        try {
            Runtime.getRuntime().removeShutdownHook(atExit);
        } catch (IllegalStateException e) {
            // The program is ending already.
        }
    }

    @Override
    public String toString() {
        return address().toString();
    }
}
