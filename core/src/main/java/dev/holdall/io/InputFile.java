package dev.holdall.io;

import java.io.Serializable;

/** One pinned file of a {@link FileSet}, and the storage to read it from. For writers of formats. */
public record InputFile(Storage storage, StoredFile stored) implements Serializable {}
