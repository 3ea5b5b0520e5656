package dev.holdall.delta;

import static dev.holdall.delta.Lake.field;
import static dev.holdall.delta.Lake.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import dev.holdall.io.Storage;
import dev.holdall.s3.S3;
import dev.holdall.s3.fixture.LocalS3;
import dev.holdall.spi.format.Bags;
import dev.holdall.table.Row;
import dev.holdall.table.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.roaringbitmap.RoaringBitmap;

class DeltaLogTest {
    @RegisterExtension
    static final LocalS3 SERVER = new LocalS3();

    @TempDir
    Path folder;

    @Test
    void eachVersionHasItsOwnFilesAndSchema() throws IOException {
        Lake lake = Lake.ofIds(folder).commit().ids(0, 2).commit().ids(2, 4).commit();
        lake.remove("0.parquet")
                .schema(field("id", "long"), field("note", "string"))
                .commit();

        assertThat(ids(lake.reader().version(0).read())).isEmpty();
        assertThat(ids(lake.reader().version(2).read())).containsExactly(0L, 1L, 2L, 3L);
        assertThat(lake.reader().version(2).read().schema().names()).containsExactly("id");
        Table latest = lake.reader().read();
        assertThat(Lake.rows(latest)).hasToString("[[2, null], [3, null]]");
        assertThat(Lake.rows(latest.select("note"))).hasToString("[[null], [null]]");
        assertThatThrownBy(lake.reader().version(9)::read)
                .isInstanceOf(HoldallException.class)
                .hasMessageContainingAll("version 9", "latest available version is 3");
    }

    @Test
    void aTableIsASnapshot() throws IOException {
        Lake lake = Lake.ofIds(folder).ids(0, 2).commit();
        Table table = lake.reader().read();
        lake.remove("0.parquet").ids(5, 6).commit();
        assertThat(ids(table)).containsExactly(0L, 1L);

        Files.delete(folder.resolve("0.parquet"));
        assertThatThrownBy(table::count).hasMessageContainingAll("0.parquet", "missing", "VACUUM");
        lake.writeIds("0.parquet", 0, 99);
        assertThatThrownBy(table::count).hasMessageContainingAll("0.parquet", "the log says");
    }

    @Test
    void theRangesOfAFileReadOneVersionOfIt() throws IOException {
        Lake lake = Lake.ofIds(folder).ids(0, 2).commit();
        Path file = folder.resolve("0.parquet");
        long length = Files.size(file);
        Table table = lake.reader().blockSize(64).read();

        Files.delete(file);
        lake.writeIds("0.parquet", 4, 6);

        assertThat(file).hasSize(length);
        assertThatThrownBy(() -> ids(table)).hasMessageContainingAll("0.parquet", "replaced or changed");
    }

    @Test
    void aCheckpointStandsForTheCommitsBeforeIt() throws IOException {
        Lake lake = Lake.ofIds(folder, "vacuumProtocolCheck").ids(0, 2).commit();
        lake.ids(2, 4).commit().remove("0.parquet").commit();
        Engine hadoop = DefaultEngine.create(new Configuration());
        io.delta.kernel.Table.forPath(hadoop, folder.toString()).checkpoint(hadoop, 2);
        lake.ids(4, 5).commit();
        Files.delete(lake.commitFile(0));
        Files.delete(lake.commitFile(1));

        assertThat(ids(lake.reader().read())).containsExactly(2L, 3L, 4L);
        assertThat(ids(Delta.read(SERVER.upload(folder, "checkpointed")))).containsExactly(2L, 3L, 4L);
        assertThatThrownBy(lake.reader().version(1)::read).isInstanceOf(HoldallException.class);
        Files.delete(folder.resolve("_delta_log/_last_checkpoint"));
        assertThat(ids(lake.reader().version(2).read())).containsExactly(2L, 3L);
    }

    @Test
    void aCheckpointMayKeepItsFilesInASidecar() throws IOException {
        Lake lake = Lake.ofIds(folder, "v2Checkpoint").writeIds("0.parquet", 0, 2);
        long size = Files.size(folder.resolve("0.parquet"));
        String sidecar = "_delta_log/_sidecars/s.parquet";
        lake.write(
                sidecar,
                """
                optional group add {
                  required binary path (STRING); required int64 size; required int64 modificationTime;
                  required boolean dataChange;
                  required group partitionValues (MAP) {
                    repeated group key_value { required binary key (STRING); optional binary value (STRING); } } }
                """,
                1,
                (i, row) -> row.addGroup("add")
                        .append("path", "0.parquet")
                        .append("size", size)
                        .append("modificationTime", 0L)
                        .append("dataChange", false)
                        .addGroup("partitionValues"));
        lake.action("{'checkpointMetadata':{'version':0}}")
                .action("{'sidecar':{'path':'s.parquet','modificationTime':0,'sizeInBytes':"
                        + Files.size(folder.resolve(sidecar)) + "}}")
                .commit();
        Path commit = lake.commitFile(0);
        Files.move(commit, Path.of(commit.toString().replace(".json", ".checkpoint." + new UUID(1, 2) + ".json")));
        Files.writeString(commit, "{\"commitInfo\":{}}");
        lake.ids(2, 3).commit();

        assertThat(ids(lake.reader().read())).containsExactly(0L, 1L, 2L);
        assertThat(ids(Delta.read(SERVER.upload(folder, "sidecar")))).containsExactly(0L, 1L, 2L);
        Files.delete(folder.resolve(sidecar));
        assertThatThrownBy(lake.reader()::read).hasMessageContaining("s.parquet is missing");
    }

    @Test
    void aCheckpointMayHaveAVoidColumn() throws IOException {
        Lake lake = Lake.ofIds(folder).commit().ids(0, 1).commit();
        Files.writeString(lake.commitFile(0), "{\"commitInfo\":{}}");
        lake.write("_delta_log/" + "0".repeat(20) + ".checkpoint.parquet", """
                optional group protocol { required int32 minReaderVersion; required int32 minWriterVersion; }
                optional group metaData {
                  required binary id (STRING); required binary schemaString (STRING);
                  required group format { required binary provider (STRING); }
                  required group partitionColumns (LIST) { repeated group list { optional binary element (STRING); } }
                  required group configuration (MAP) {
                    repeated group key_value { required binary key (STRING); optional binary value (STRING); } } }
                """, 2, (i, row) -> {
            if (i == 0) {
                row.addGroup("protocol").append("minReaderVersion", 1).append("minWriterVersion", 2);
                return;
            }
            String schema = Lake.struct(field("id", "long"), field("v", "void"));
            Group metadata =
                    row.addGroup("metaData").append("id", "test").append("schemaString", schema.replace('\'', '"'));
            metadata.addGroup("format").add("provider", "parquet");
            metadata.addGroup("partitionColumns");
            metadata.addGroup("configuration");
        });
        assertThat(Lake.rows(lake.reader().read())).hasToString("[[0, null]]");
    }

    @Test
    void blankLinesInACommitArePassedOver() throws IOException {
        Lake lake = Lake.ofIds(folder).action("").ids(0, 2).action(" \r\n\t").commit();
        lake.action("").ids(2, 3).action("").commit();
        assertThat(ids(lake.reader().read())).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aDamagedLogIsAnError() throws IOException {
        Lake lake = Lake.ofIds(folder).commit().ids(0, 2).commit().ids(2, 4).commit();
        String whole = Files.readString(lake.commitFile(1));
        Files.writeString(lake.commitFile(1), whole.substring(0, 30));
        assertThatThrownBy(lake.reader()::read).hasMessageContainingAll(folder.toString(), "Could not parse JSON");
        Files.delete(lake.commitFile(1));
        assertThatThrownBy(lake.reader()::read).hasMessageContainingAll(folder.toString(), "contiguous");
    }

    @ParameterizedTest
    @ValueSource(strings = {"i", "u", "p"})
    void deletionVectorsHoldAcrossRowGroupsAndRanges(String storageType) throws IOException {
        Lake lake = Lake.ofIds(folder.resolve("a b%20#+"), "deletionVectors");
        lake.writing = builder -> builder.withRowGroupRowCountLimit(5000);
        RoaringBitmap deleted = RoaringBitmap.bitmapOf(0, 7, 4999, 19_999);
        deleted.add(9000L, 15_500L);
        lake.ids(0, 20_000).commit().remove("0.parquet");
        lake.add("0.parquet", "0.parquet", "", vector(lake, storageType, deleted))
                .commit();
        List<Long> kept = LongStream.range(0, 20_000)
                .filter(id -> !deleted.contains((int) id))
                .boxed()
                .toList();

        for (long blockSize : new long[] {10_000, 50_000, 1 << 20}) {
            Table table = lake.reader().blockSize(blockSize).read();
            assertThat(ids(table)).isEqualTo(kept);
            assertThat(table.count()).isEqualTo(kept.size());
        }
        assertThat(lake.reader().version(0).read().count()).isEqualTo(20_000);
        Bag<Row> rows = lake.reader().blockSize(50_000).read().rows();
        assertThat(rows.partitions()).isEqualTo(4);
        assertThat(Bags.of(SerializationUtils.roundtrip(Bags.plan(rows))).count())
                .isEqualTo(kept.size());
        assertThatThrownBy(rows.map(row -> 1 / (row.getLong("id") - 10))::count)
                .hasMessageContaining("0.parquet, line 11");
    }

    @Test
    void aMissingOrDamagedDeletionVectorIsAnError() throws IOException {
        Lake lake = Lake.ofIds(folder, "deletionVectors").writeIds("0.parquet", 0, 5);
        lake.add("0.parquet", "0.parquet", "", vector(lake, "u", RoaringBitmap.bitmapOf(3)))
                .commit();
        Path file = folder.resolve("deletion_vector_" + new UUID(1, 2) + ".bin");
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length - 6]++;
        Files.write(file, bytes);
        assertThatThrownBy(lake.reader().read()::count).hasMessageContainingAll("0.parquet", "checksum");
        Files.delete(file);
        assertThatThrownBy(lake.reader().read()::count).hasMessageContaining(file + " is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"catalogManaged", "somethingNew"})
    void aFeatureThatIsNotHonouredIsRefusedByName(String feature) throws IOException {
        Lake lake = Lake.ofIds(folder, "timestampNtz", feature).ids(0, 1).commit();
        assertThatThrownBy(lake.reader()::read)
                .isInstanceOf(HoldallException.class)
                .hasMessageEndingWith("needs a reader with the table feature " + feature);
    }

    @Test
    void whatOnlyWritersNeedIsNoObstacle() throws IOException {
        Lake lake = new Lake(folder).schema(field("id", "long")).ids(0, 1);
        lake.action("{'protocol':{'minReaderVersion':1,'minWriterVersion':7,'writerFeatures':['somethingNew']}}");
        assertThat(lake.commit().reader().read().count()).isEqualTo(1);
        lake.action("{'protocol':{'minReaderVersion':4,'minWriterVersion':8}}").commit();
        assertThatThrownBy(lake.reader()::read).hasMessageContaining("reader version");
    }

    @Test
    void whatIsNotADeltaTableIsSaidToBeNone() throws IOException {
        new Lake(folder).writeIds("0.parquet", 0, 1);
        for (String path : List.of(folder.toString(), folder + "/0.parquet", SERVER.upload(folder, "plain"))) {
            assertThatThrownBy(() -> Delta.read(path))
                    .isInstanceOf(HoldallException.class)
                    .hasMessageContainingAll("There is no Delta table at " + path, "_delta_log", "Parquet.read");
        }
        assertThatThrownBy(() -> Delta.read(folder + "/none")).hasMessageEndingWith("no such folder");
        assertThatThrownBy(() -> Delta.read("s3://nobucket/t")).hasMessageContaining("no bucket named nobucket");
        assertThatThrownBy(() -> Delta.read("s3://id:hunter2@bucket/t")).hasMessageNotContaining("hunter");
    }

    @Test
    void pathsAreTakenInAnySpelling() throws IOException {
        Lake lake = Lake.ofIds(folder.resolve("t 1")).writeIds("x=A%2FA/b c+.parquet", 0, 2);
        lake.add("x=A%2FA/b c+.parquet", "x=A%252FA/b%20c+.parquet", "", "").commit();
        Storage s3 = S3.builder()
                .endpoint(SERVER.endpoint())
                .credentials(LocalS3.KEY, LocalS3.SECRET)
                .build();
        SERVER.upload(lake.folder, "t 1");

        for (DeltaReader reader : List.of(
                Delta.from(lake.folder + "/"),
                Delta.from(lake.folder + "/../t 1"),
                Delta.from(lake.folder.toUri().toString()),
                Delta.from("s3a://bucket/t 1/"),
                Delta.from("s3://bucket/t 1").storage(s3))) {
            assertThat(ids(reader.read())).containsExactly(0L, 1L);
            assertThat(reader.read().explain()).doesNotContain(LocalS3.SECRET);
        }
    }

    @Test
    void aShallowCloneNamesFilesElsewhereInItsOwnStorage() throws IOException {
        Lake onDisk = Lake.ofIds(Files.createDirectory(folder.resolve("disk"))).writeIds("../a b.parquet", 0, 2);
        Path file = folder.resolve("a b.parquet");
        onDisk.add("../a b.parquet", file.toUri().toString(), "", "").commit();
        assertThat(ids(onDisk.reader().read())).containsExactly(0L, 1L);
        String leadsToDisk = SERVER.upload(onDisk.folder, "leads-to-disk");
        assertThatThrownBy(() -> Delta.read(leadsToDisk)).hasMessageContaining("another storage, by file:");

        SERVER.put("source/a b.parquet", Files.readAllBytes(file));
        Lake inS3 = Lake.ofIds(folder)
                .add("a b.parquet", "s3a://bucket/source/a%20b.parquet", "", "")
                .commit();
        assertThatThrownBy(inS3.reader()::read).hasMessageContaining("another storage, by s3a:");
        assertThat(ids(Delta.read(SERVER.upload(folder, "clone")))).containsExactly(0L, 1L);
    }

    @Test
    void smallFilesArePackedByTheirSize() throws IOException {
        Lake lake = Lake.ofIds(folder);
        for (int i = 0; i < 12; i++) {
            lake.ids(i, i + 1);
        }
        long size = Files.size(folder.resolve("0.parquet"));
        assertThat(lake.commit().reader().read().rows().partitions()).isEqualTo(1);
        Table table = lake.reader().blockSize(17 * size).read();
        assertThat(table.rows().partitions()).isEqualTo(3);
        assertThat(ids(table)).isEqualTo(LongStream.range(0, 12).boxed().toList());
    }

    static final class Program {
        public static void main(String[] arguments) {
            System.out.print(ids(Delta.read("s3://bucket/program")));
        }

        private Program() {}
    }

    @Test
    void aProgramPrintsNothingAndEnds() throws Exception {
        Lake lake = Lake.ofIds(folder);
        lake.writing = builder -> builder.withCompressionCodec(CompressionCodecName.SNAPPY);
        SERVER.upload(lake.ids(0, 2).commit().folder, "program");
        // From Java 24 on, the JVM itself warns of how Parquet unpacks Snappy.
        String[] flags = Runtime.version().feature() < 24
                ? new String[0]
                : new String[] {"--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"};
        assertThat(SERVER.run(folder, Program.class, flags)).isEqualTo("[0, 1]");
    }

    /** The rest of an add action: a vector inline ("i"), beside the table ("u") or at an absolute path ("p"). */
    static String vector(Lake lake, String storageType, RoaringBitmap rows) throws IOException {
        ByteBuffer bitmap =
                ByteBuffer.allocate(16 + rows.serializedSizeInBytes()).order(ByteOrder.LITTLE_ENDIAN);
        rows.serialize(bitmap.putInt(1_681_511_377).putLong(1).putInt(0));
        byte[] bytes = bitmap.array();
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        UUID id = new UUID(1, 2);
        Path file = lake.folder.resolve("deletion_vector_" + id + ".bin");
        Files.write(
                file,
                ByteBuffer.allocate(bytes.length + 9)
                        .put((byte) 1)
                        .putInt(bytes.length)
                        .put(bytes)
                        .putInt((int) checksum.getValue())
                        .array());
        String location = switch (storageType) {
            case "i" -> Base85Codec.encodeBytes(bytes) + "'";
            case "u" -> Base85Codec.encodeUUID(id) + "','offset':1";
            default -> file.toUri() + "','offset':1";
        };
        return ",'deletionVector':{'storageType':'" + storageType + "','pathOrInlineDv':'" + location
                + ",'sizeInBytes':" + bytes.length + ",'cardinality':" + rows.getCardinality() + "}";
    }
}
