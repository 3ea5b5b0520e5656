package dev.holdall.examples;

import dev.holdall.engine.Engine;
import dev.holdall.engine.HoldallException;
import dev.holdall.local.LocalEngine;
import dev.holdall.monitor.Dashboard;
import dev.holdall.monitor.ProgressBar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What all examples share: a usage line, errors as messages, a progress bar, and the {@code --dashboard} option. */
public final class Example {
    private static final String DASHBOARD = "--dashboard";

    private Example() {}

    /** An example's own work. */
    @FunctionalInterface
    public interface Body {
        void run(List<String> arguments, Engine engine) throws Exception;
    }

    /** Thrown by a body for an argument that it cannot use. */
    public static final class Usage extends RuntimeException {
        public Usage(String why) {
            super(why);
        }
    }

    /** Runs the body with {@code min} to {@code max} arguments, and ends the program if it fails. */
    public static void run(String[] args, String usage, int min, int max, Body body) {
        int status = status(args, usage, min, max, body);
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Like {@link #run}, but returns the exit code: 0, 1 for a failure, or 2 for wrong arguments. */
    public static int status(String[] args, String usage, int min, int max, Body body) {
        List<String> arguments = new ArrayList<>(List.of(args));
        boolean watched = arguments.removeIf(DASHBOARD::equals);
        if (arguments.size() < min || arguments.size() > max || arguments.contains("--help")) {
            return usage(usage);
        }
        try (Dashboard dashboard = watched ? Dashboard.start() : null) {
            if (dashboard != null) {
                System.err.println("Dashboard: " + dashboard.address());
            }
            int status = attempt(List.copyOf(arguments), usage, body, dashboard);
            if (dashboard != null && status != 2) {
                System.err.println("The dashboard stays at " + dashboard.address() + " until you press Enter.");
                System.in.read();
            }
            return status;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int attempt(List<String> arguments, String usage, Body body, @Nullable Dashboard dashboard) {
        LocalEngine.Builder builder = LocalEngine.builder().listener(ProgressBar.onStderr());
        if (dashboard != null) {
            builder.listener(dashboard);
        }
        try (LocalEngine engine = builder.build()) {
            body.run(arguments, engine);
            return 0;
        } catch (Usage e) {
            System.err.println(e.getMessage());
            return usage(usage);
        } catch (HoldallException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return 1;
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            System.err.println(e);
            return 1;
        }
    }

    private static int usage(String usage) {
        System.err.println("Usage: examples/run " + usage + " [" + DASHBOARD + "]");
        return 2;
    }
}
