package dev.holdall.spi.format;

import java.util.List;

/**
 * A source that tells which files it reads, so that a write can refuse to replace them, or advance their checkpoint.
 */
public interface ReadsFiles {
    List<InputFile> inputFiles();
}
