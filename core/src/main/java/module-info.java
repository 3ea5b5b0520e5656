/**
 * Bags, the local engine, text, logs, CSV and tables. Open the packages of your own records and beans, so that Holdall
 * can build and copy them.
 */
// The modules that the internal packages go to are built later. Kryo's jar names its module in the manifest.
@SuppressWarnings({"module", "requires-automatic"})
module dev.holdall {
    requires ch.randelshofer.fastdoubleparser;
    requires com.dynatrace.hash4j;
    requires com.esotericsoftware.kryo.kryo5;
    requires com.github.benmanes.caffeine;
    requires com.github.luben.zstd_jni;
    requires jdk.management;
    requires jdk.unsupported;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires transitive org.jspecify;
    requires org.tukaani.xz;

    // For users
    exports dev.holdall;
    exports dev.holdall.csv;
    exports dev.holdall.engine;
    exports dev.holdall.function;
    exports dev.holdall.io;
    exports dev.holdall.local;
    exports dev.holdall.table;
    exports dev.holdall.text;

    // For writers of sources, formats, storages and engines
    exports dev.holdall.spi;
    exports dev.holdall.spi.format;
    exports dev.holdall.spi.storage;

    // For Holdall's own modules
    exports dev.holdall.internal.bytes to
            dev.holdall.avro,
            dev.holdall.duckdb,
            dev.holdall.json,
            dev.holdall.parquet,
            dev.holdall.s3,
            dev.holdall.spark;
    exports dev.holdall.internal.codec to
            dev.holdall.json,
            dev.holdall.spark;
    exports dev.holdall.internal.compression to
            dev.holdall.avro;
    exports dev.holdall.internal.convert to
            dev.holdall.avro,
            dev.holdall.duckdb,
            dev.holdall.json,
            dev.holdall.parquet;
    exports dev.holdall.internal.files to
            dev.holdall.delta,
            dev.holdall.parquet,
            dev.holdall.s3,
            dev.holdall.spark;
    exports dev.holdall.internal.keys to
            dev.holdall.json,
            dev.holdall.spark;
    exports dev.holdall.internal.fusion to
            dev.holdall.json;
    exports dev.holdall.internal.messages to
            dev.holdall.avro,
            dev.holdall.delta,
            dev.holdall.duckdb,
            dev.holdall.json,
            dev.holdall.monitor,
            dev.holdall.parquet,
            dev.holdall.s3,
            dev.holdall.spark;
    exports dev.holdall.internal.plan to
            dev.holdall.delta,
            dev.holdall.json,
            dev.holdall.monitor,
            dev.holdall.spark;
    exports dev.holdall.internal.shuffle to
            dev.holdall.delta,
            dev.holdall.spark;
    exports dev.holdall.internal.spill to
            dev.holdall.duckdb,
            dev.holdall.spark;
    exports dev.holdall.internal.table to
            dev.holdall.json,
            dev.holdall.parquet;
    exports dev.holdall.internal.types to
            dev.holdall.avro,
            dev.holdall.json,
            dev.holdall.parquet;
    exports dev.holdall.internal.write to
            dev.holdall.delta;

    uses dev.holdall.internal.codec.CustomSerializer;
    uses dev.holdall.internal.keys.KeyAdapter;
    uses dev.holdall.spi.storage.FileStorage.Provider;

    provides dev.holdall.internal.codec.CustomSerializer with
            dev.holdall.internal.folds.Quantiles.Serializer,
            dev.holdall.internal.table.TableSerializers.OfRow,
            dev.holdall.internal.table.TableSerializers.OfBatch,
            dev.holdall.internal.table.TableSerializers.OfType;
    provides dev.holdall.internal.keys.KeyAdapter with
            dev.holdall.internal.table.RowKeys,
            dev.holdall.internal.table.JsonTextKeys;
}
