package dev.holdall.io;

import java.util.List;

/** A source that tells which files it reads, so that no output replaces them unsafely. For writers of formats. */
public interface ReadsFiles {
    List<InputFile> inputFiles();
}
