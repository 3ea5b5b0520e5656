package dev.holdall.internal.messages;

import java.util.stream.Stream;

/** Keeps SLF4J, which the libraries of some add-ons use, from warning that the application has no logging backend. */
public final class Slf4j {
    private static final String VERBOSITY = "slf4j.internal.verbosity";

    private Slf4j() {}

    /**
     * Runs {@code start}, which is {@code LoggerFactory::getILoggerFactory}. An application that has a logging backend,
     * or has set SLF4J's verbosity, sees no difference. Shipping a silent backend instead would compete with theirs.
     */
    public static synchronized void startQuietly(Runnable start) {
        ClassLoader loader = start.getClass().getClassLoader();
        boolean hasBackend = Stream.of(
                        "META-INF/services/org.slf4j.spi.SLF4JServiceProvider",
                        "org/slf4j/impl/StaticLoggerBinder.class")
                .anyMatch(name -> loader.getResource(name) != null);
        if (hasBackend || System.getProperty(VERBOSITY) != null) {
            return;
        }
        System.setProperty(VERBOSITY, "ERROR");
        try {
            start.run();
        } finally {
            System.clearProperty(VERBOSITY);
        }
    }
}
