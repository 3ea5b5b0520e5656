package dev.holdall.delta;

import dev.holdall.internal.write.WriteMode;
import dev.holdall.table.Table;
import java.nio.file.Path;
import java.util.List;

/** Reads and writes Delta Lake tables. A table's path is the folder that holds {@code _delta_log}, in any storage. */
public final class Delta {
    private Delta() {}

    /** The latest version of a table. See {@link DeltaReader#read}. */
    public static Table read(String table) {
        return from(table).read();
    }

    /** A reader, to choose a version, partitions or a storage. */
    public static DeltaReader from(String table) {
        return new DeltaReader(table, null, null, List.of(), DeltaReader.BLOCK_SIZE);
    }

    public static DeltaReader from(Path table) {
        return from(table.toString());
    }

    /** An output that creates a table, or changes one with {@link DeltaOutput#append} or {@link DeltaOutput#replaceKeys}. */
    public static DeltaOutput to(String table) {
        return new DeltaOutput(table, null, null, WriteMode.CREATE, Long.MAX_VALUE, null);
    }

    public static DeltaOutput to(Path table) {
        return to(table.toString());
    }
}
