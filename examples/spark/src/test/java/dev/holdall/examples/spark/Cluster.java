package dev.holdall.examples.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** A master and two workers, run through the script that users run. */
final class Cluster {
    private final Path folder;
    private final List<ProcessHandle> daemons = new ArrayList<>();
    private final List<ProcessHandle> commands = new ArrayList<>();

    Cluster(Path folder) {
        this.folder = folder;
    }

    /** One run of the script. */
    record Command(Process process, Path out, Path err) {
        /** Waits for it to succeed, and returns what it printed. */
        String output() throws IOException, InterruptedException {
            boolean ended = process.waitFor(10, TimeUnit.MINUTES);
            assertThat(ended && process.exitValue() == 0)
                    .withFailMessage("%s%n%s", Files.readString(out), Files.readString(err))
                    .isTrue();
            return Files.readString(out);
        }
    }

    void start() throws IOException, InterruptedException {
        run(List.of("start")).output();
        for (String name : List.of("master", "worker1", "worker2")) {
            String pid = Files.readString(folder.resolve("spark-home/pids/" + name));
            daemons.add(ProcessHandle.of(Long.parseLong(pid.strip())).orElseThrow());
        }
    }

    Command run(List<String> arguments) throws IOException {
        Path out = Files.createTempFile(folder, "out", ".txt");
        Path err = Files.createTempFile(folder, "err", ".txt");
        List<String> words = new ArrayList<>(List.of("./cluster"));
        words.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().put("CLUSTER_DIR", folder.toString());
        builder.environment().put("SPARK_LOCAL_DIRS", folder.toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        Process process = builder.start();
        commands.add(process.toHandle());
        return new Command(process, out, err);
    }

    /** Kills one of the workers' executors outright. */
    void killExecutor(long pid) {
        ProcessHandle executor = daemons.stream()
                .flatMap(ProcessHandle::descendants)
                .filter(process -> process.pid() == pid)
                .findAny()
                .orElseThrow();
        assertThat(executor.destroyForcibly()).isTrue();
    }

    /** Fails if the script leaves a process behind, and then kills that. */
    void stop() throws IOException, InterruptedException {
        Set<ProcessHandle> all = new LinkedHashSet<>(daemons);
        daemons.forEach(daemon -> daemon.descendants().forEach(all::add));
        for (ProcessHandle command : commands) {
            command.descendants().forEach(ProcessHandle::destroyForcibly);
            command.destroyForcibly();
        }
        try {
            run(List.of("stop")).output();
            // A process that has ended has no command, though it counts as alive until its parent has noticed.
            assertThat(all).noneMatch(process -> process.info().command().isPresent());
        } finally {
            all.forEach(ProcessHandle::destroyForcibly);
        }
    }
}
