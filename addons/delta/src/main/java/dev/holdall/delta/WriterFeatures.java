package dev.holdall.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.types.ByteType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.GeographyType;
import io.delta.kernel.types.GeometryType;
import io.delta.kernel.types.ShortType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.VariantType;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses to write to a table that asks something of its writers which this one does not do. */
final class WriterFeatures {
    /** These ask nothing of a write, or only what Kernel does or {@link #checkRemoval} refuses. */
    private static final Set<String> HONOURED = Set.of(
            "appendOnly",
            "changeDataFeed",
            "deletionVectors",
            "domainMetadata",
            "inCommitTimestamp",
            "rowTracking",
            "timestampNtz",
            "typeWidening",
            "typeWidening-preview",
            "v2Checkpoint",
            "vacuumProtocolCheck");

    /** Many tables allow these without using them, so their use is what is refused. */
    private static final Set<String> IF_UNUSED = Set.of(
            "checkConstraints", "columnMapping", "generatedColumns", "identityColumns", "invariants", "variantType");

    private static final Map<String, String> BY_COLUMN_METADATA = Map.of(
            "delta.invariants", "invariants",
            "delta.generationExpression", "generatedColumns",
            "delta.identity.start", "identityColumns");

    private static final Set<Class<? extends DataType>> UNWRITTEN_TYPES =
            Set.of(ByteType.class, ShortType.class, VariantType.class, GeometryType.class, GeographyType.class);

    private WriterFeatures() {}

    static void check(Snapshot table) throws IOException {
        for (TableFeature feature : table.getProtocol().getImplicitlyAndExplicitlySupportedFeatures()) {
            if (!HONOURED.contains(feature.featureName()) && !IF_UNUSED.contains(feature.featureName())) {
                throw needs(feature.featureName());
            }
        }
        if (!DeltaLog.columnMapping(table).equals("none")) {
            throw needs("columnMapping");
        } else if (table.getTableProperties().keySet().stream().anyMatch(key -> key.startsWith("delta.constraints."))) {
            throw needs("checkConstraints");
        }
        check(table.getSchema(), "");
    }

    /** Kernel would refuse these too, but only after the job. */
    static void checkRemoval(Snapshot table) throws IOException {
        for (TableConfig<Boolean> setting :
                List.of(TableConfig.APPEND_ONLY_ENABLED, TableConfig.CHANGE_DATA_FEED_ENABLED)) {
            if (setting.fromMetadata(table.getMetadata())) {
                throw new IOException(
                        "it has " + setting.getKey() + " = true, which allows append() but not replaceKeys()");
            }
        }
    }

    private static void check(DataType type, String prefix) throws IOException {
        for (StructField field : DeltaColumn.parts(type)) {
            for (Map.Entry<String, String> use : BY_COLUMN_METADATA.entrySet()) {
                if (field.getMetadata().contains(use.getKey())) {
                    throw needs(use.getValue());
                }
            }
            if (UNWRITTEN_TYPES.contains(field.getDataType().getClass())) {
                throw new IOException("its column " + prefix + field.getName() + " has the type " + field.getDataType()
                        + ", which Holdall does not write");
            }
            check(field.getDataType(), prefix + field.getName() + ".");
        }
    }

    private static IOException needs(String feature) {
        return new IOException("it needs a writer with the table feature " + feature);
    }
}
