package dev.holdall;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a test's program in a JVM of its own, on this one's class path. */
public final class ChildJvm {
    private ChildJvm() {}

    /** Its errors show among the test's, unless they are redirected. */
    public static ProcessBuilder of(List<String> options, Class<?> program, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), program.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    /** The lines that it prints, by way of a file in {@code folder}. It must end well, and within two minutes. */
    public static List<String> printedBy(ProcessBuilder jvm, Path folder) throws IOException, InterruptedException {
        Path printed = folder.resolve("printed");
        Process child = jvm.redirectOutput(printed.toFile()).start();
        try {
            assertThat(child.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            child.destroyForcibly();
        }
        List<String> lines = Files.readAllLines(printed);
        assertThat(child.exitValue()).as("the exit code after %s", lines).isZero();
        return lines;
    }
}
