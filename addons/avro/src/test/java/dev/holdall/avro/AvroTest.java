package dev.holdall.avro;

import static dev.holdall.avro.AvroFiles.SYNC;
import static dev.holdall.avro.AvroFiles.join;
import static dev.holdall.avro.AvroFiles.record;
import static dev.holdall.avro.AvroFiles.schema;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.Bag;
import dev.holdall.io.BadRecord;
import dev.holdall.s3.fixture.LocalS3;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroTest {
    @RegisterExtension
    static final LocalS3 S3 = new LocalS3();

    @TempDir
    Path folder;

    record Id(long id) {}

    record Item(long id, String name) {}

    private static List<Item> items(int count) {
        return IntStream.range(0, count).mapToObj(i -> new Item(i, "é" + i)).toList();
    }

    private static List<Id> ids(int count) {
        return LongStream.range(0, count).mapToObj(Id::new).toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {5_000, 200_000})
    void filesStayWithinTheirLimit(int limit) throws IOException {
        List<Item> items = items(limit / 2);
        List<String> files = Bag.from(items, 1)
                .write(Avro.to(folder + "/*.avro", Item.class).maxFileBytes(limit))
                .files();
        assertThat(files).hasSizeGreaterThan(1);
        for (String file : files.subList(0, files.size() - 1)) {
            assertThat(Files.size(Path.of(file))).isBetween(limit * 2L / 3, (long) limit);
        }
        assertThat(Avro.read(folder.toString(), Item.class).toList()).isEqualTo(items);
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
    void readsEachCodecAtAnyBlockSize(String codec) throws IOException {
        Schema schema = schema("ID", "int", "other", "{'type':'map','values':['null','double']}", "name", "string");
        List<GenericRecord> records = items(20).stream()
                .map(item -> record(schema, (int) item.id, Map.of("a", 1.5), item.name))
                .toList();
        Path file = Files.write(folder.resolve("a.avro"), AvroFiles.bytes(schema, codec, records));

        for (int size : new int[] {1, 17, 100, 1 << 20}) {
            Bag<Item> read = Avro.from(file).blockSize(size).read(Item.class);
            assertThat(read.toList()).isEqualTo(items(20));
            assertThat(read.located().map(found -> found.line()).toList())
                    .isEqualTo(LongStream.rangeClosed(1, 20).boxed().toList());
        }
    }

    private static byte[] planted(byte[] data) throws IOException {
        Schema schema = schema("id", "long", "data", "bytes");
        return AvroFiles.bytes(
                schema,
                "null",
                ids(7).stream()
                        .map(id -> record(schema, id.id, ByteBuffer.wrap(data)))
                        .toList());
    }

    @Test
    void blocksWithinTheDataAreNotRead() throws IOException {
        byte[] bytes = planted(join(SYNC, 1, 2, 42, 0, SYNC));
        Path file = Files.write(folder.resolve("a.avro"), bytes);
        for (int size = 1; size < bytes.length; size += 5) {
            assertThat(Avro.from(file).blockSize(size).read(Id.class).toList()).isEqualTo(ids(7));
        }
        String remote = S3.put("forged.avro", bytes);
        assertThatThrownBy(() -> Avro.from(remote)
                        .blockSize(bytes.length / 2)
                        .read(Id.class)
                        .toList())
                .hasMessageContaining("forged.avro");
        assertThat(Avro.read(remote, Id.class).toList()).isEqualTo(ids(7));
    }

    @Test
    void aMarkerWithinTheDataDoesNotMisleadOnS3() throws IOException {
        String remote = S3.put("planted.avro", planted(join(SYNC, 5, 1)));
        for (int size : new int[] {23, 64, 150}) {
            assertThat(Avro.from(remote).blockSize(size).read(Id.class).toList())
                    .isEqualTo(ids(7));
        }
    }

    @Test
    void eachFileBindsByItsOwnSchema() throws IOException {
        AvroFiles.write(folder.resolve("1.avro"), record(schema("id", "int"), 1));
        AvroFiles.write(folder.resolve("2.avro"), record(schema("na_me", "['int','string']", "id", "string"), 5, "2"));
        assertThat(Avro.read(folder.toString(), Item.class).toList())
                .containsExactly(new Item(1, null), new Item(2, "5"));

        AvroFiles.write(folder.resolve("3.avro"), record(schema("name", "string"), "secret"));
        assertThatThrownBy(() -> Avro.read(folder.toString(), Item.class).toList())
                .hasMessageContaining("3.avro, line 1: there is no field \"id\"")
                .hasMessageNotContaining("secret");
        assertThatThrownBy(() -> Avro.read(folder + "/3.avro", Id.class).toList())
                .hasMessageContaining("it has no field of Id. Its fields are name");
    }

    @Test
    void aLossyValueIsABadRecordWithItsNumber() throws IOException {
        Schema schema = schema("id", "['null','double']", "name", "string");
        GenericRecord[] records = IntStream.range(0, 9)
                .mapToObj(i -> record(schema, i == 7 ? null : (Object) (i == 4 ? 3.7 : i), "secret"))
                .toArray(GenericRecord[]::new);
        AvroReader reader = Avro.from(AvroFiles.write(folder.resolve("a.avro"), records));

        assertThatThrownBy(() -> reader.read(Item.class).toList())
                .hasMessageEndingWith("a.avro, line 5: field \"id\": the Double 3.7 cannot be held as long");
        List<BadRecord> bad = new ArrayList<>();
        assertThat(reader.blockSize(30)
                        .skipBadRecords(bad::add)
                        .read(Item.class)
                        .map(Item::id)
                        .toList())
                .containsExactly(0L, 1L, 2L, 3L, 5L, 6L, 8L);
        assertThat(bad).extracting(BadRecord::line).containsExactlyInAnyOrder(5L, 8L);
    }

    private static String logical(String type, String name) {
        return "{'type':'" + type + "','logicalType':'" + name + "'}";
    }

    @Test
    void readsTheLogicalTypesOfOtherWriters() throws IOException {
        record Foreign(Instant a, Instant b, LocalDateTime c, LocalTime d, BigDecimal e, BigDecimal f, UUID g) {}
        Schema schema = schema(
                "a", logical("long", "timestamp-millis"),
                "b", logical("long", "timestamp-nanos"),
                "c", logical("long", "local-timestamp-millis"),
                "d", logical("int", "time-millis"),
                "e", "{'type':'fixed','name':'E','size':2,'logicalType':'decimal','precision':4,'scale':2}",
                "f", logical("bytes", "big-decimal"),
                "g", "{'type':'fixed','name':'G','size':16,'logicalType':'uuid'}");
        BigDecimal big = new BigDecimal("1.50E+40");
        UUID id = new UUID(1, -2);
        String file = AvroFiles.write(
                folder.resolve("a.avro"),
                record(
                        schema,
                        -1L,
                        -1L,
                        1L,
                        1000,
                        new GenericData.Fixed(schema.getField("e").schema(), new byte[] {-1, -10}),
                        new Conversions.BigDecimalConversion().toBytes(big, null, null),
                        new Conversions.UUIDConversion()
                                .toFixed(id, schema.getField("g").schema(), null)));

        assertThat(Avro.read(file, Foreign.class).toList())
                .containsExactly(new Foreign(
                        Instant.ofEpochMilli(-1),
                        Instant.EPOCH.minusNanos(1),
                        LocalDateTime.parse("1970-01-01T00:00:00.001"),
                        LocalTime.of(0, 0, 1),
                        new BigDecimal("-0.10"),
                        big,
                        id));
    }

    static final class Trap {
        static {
            System.setProperty("holdall.trap", "sprung");
        }

        Trap(String unused) {}
    }

    @Test
    void aSchemaNamesNoClassToBuild() throws IOException {
        record Any(Object value, String parts) {}
        String trap = "{'type':'string','java-class':'" + Trap.class.getName() + "'}";
        Schema schema = schema("value", trap, "parts", "{'type':'array','items':" + trap + "}");
        String file = AvroFiles.write(folder.resolve("a.avro"), record(schema, "x", List.of("y")));

        assertThat(Avro.read(file, Any.class).toList()).containsExactly(new Any("x", "[\"y\"]"));
        assertThat(System.getProperty("holdall.trap")).isNull();
    }

    record Tree(int value, List<Tree> children) {}

    record Sale(Instant time, LocalDate day, UUID id, DayOfWeek kind, Map<Integer, String> notes, Tree tree) {}

    @Test
    void apacheAvroReadsWhatIsWritten() throws IOException {
        Tree tree = new Tree(1, List.of(new Tree(2, null)));
        Sale sale = new Sale(
                Instant.EPOCH.minusNanos(1000),
                LocalDate.ofEpochDay(3),
                new UUID(0, 1),
                DayOfWeek.MONDAY,
                Map.of(7, "😀"),
                tree);
        Path file = folder.resolve("a.avro");
        Bag.of(sale).write(Avro.to(file.toString(), Sale.class));

        GenericRecord read = AvroFiles.read(file).get(0);
        assertThat(read.toString().replace('"', '\''))
                .isEqualTo(
                        "{'time': -1, 'day': 3, 'id': '00000000-0000-0000-0000-000000000001', 'kind': 'MONDAY', 'notes':"
                                + " {'7': '😀'}, 'tree': {'value': 1, 'children': [{'value': 2, 'children': null}]}}");
        assertThat(read.getSchema().getFields().subList(0, 3))
                .extracting(field ->
                        field.schema().getTypes().get(1).getLogicalType().getName())
                .containsExactly("timestamp-micros", "date", "uuid");
        assertThat(Avro.from(file).read(Sale.class).toList()).containsExactly(sale);
    }

    record Price(BigDecimal price) {}

    @Test
    void aDecimalKeepsItsScaleAndIsTheSameNumberToOthers() throws IOException {
        Random random = new Random(1);
        List<Price> prices = IntStream.range(0, 2000)
                .mapToObj(i -> new BigDecimal(new BigInteger(random.nextInt(40), random), random.nextInt(7)))
                .map(number -> new Price(random.nextBoolean() ? number : number.negate()))
                .toList();
        Path file = folder.resolve("a.avro");
        Bag.from(prices, 3).write(Avro.to(file.toString(), Price.class));

        assertThat(Avro.from(file).read(Price.class).toList()).isEqualTo(prices);
        List<GenericRecord> theirs = AvroFiles.read(file);
        Schema decimal =
                theirs.get(0).getSchema().getField("price").schema().getTypes().get(1);
        for (int i = 0; i < prices.size(); i++) {
            ByteBuffer bytes = (ByteBuffer) theirs.get(i).get(0);
            assertThat(new Conversions.DecimalConversion().fromBytes(bytes, decimal, decimal.getLogicalType()))
                    .isEqualByComparingTo(prices.get(i).price);
        }
    }

    record Tick(Instant fine, Instant usual, LocalDate day, List<BigDecimal> prices) {}

    @Test
    void aPropertyThatDoesNotFitItsLogicalTypeIsTextInAllFiles() throws IOException {
        List<Tick> ticks = List.of(
                new Tick(Instant.MIN, Instant.EPOCH, LocalDate.EPOCH, List.of(BigDecimal.ONE)),
                new Tick(Instant.MAX, null, LocalDate.MIN, List.of(new BigDecimal("1E+3"), new BigDecimal("1E-40"))));
        Bag.from(ticks, 2).write(Avro.to(folder + "/*.avro", Tick.class));

        assertThat(Avro.read(folder.toString(), Tick.class).toList()).isEqualTo(ticks);
        assertThat(folder.toFile().list()).hasSize(2);
        assertThat(AvroFiles.read(folder.resolve("00000.avro"))
                        .get(0)
                        .toString()
                        .replace('"', '\''))
                .isEqualTo("{'fine': '-1000000000-01-01T00:00:00Z', 'usual': 0, 'day': '1970-01-01', 'prices': ['1']}");
    }

    record Loose(Object any, Number number, Optional<Comparable<?>> optional) {}

    @Test
    void aValueOfAnUndeclaredTypeKeepsItsClass() throws IOException {
        List<Loose> values = List.of(
                new Loose(1, 1, Optional.of(1L)),
                new Loose(1L, 1L, Optional.of("1")),
                new Loose("1", 1.0, Optional.of(true)),
                new Loose(1.0, 1f, Optional.empty()),
                new Loose(true, null, Optional.of(0.5f)),
                new Loose(null, Double.NaN, Optional.empty()));
        Path file = folder.resolve("a.avro");
        Bag.from(values, 2).write(Avro.to(file.toString(), Loose.class));

        assertThat(Avro.from(file).read(Loose.class).toList()).isEqualTo(values);
        assertThat(AvroFiles.read(file).subList(0, 2))
                .extracting(read -> read.get("any"))
                .containsExactly(1, 1L);

        for (Object other : List.of((short) 1, BigDecimal.ONE, Instant.EPOCH, List.of(1), new Id(1))) {
            assertThatThrownBy(
                            () -> Bag.of(new Loose(other, null, null)).write(Avro.to(folder + "/b.avro", Loose.class)))
                    .hasMessageContainingAll("Loose.any", other.getClass().getName(), "Declare");
        }
    }

    sealed interface Term {}

    sealed interface Constant extends Term {}

    record Sum(Term left, Term right) implements Term {}

    record Whole(long value) implements Constant {}

    record Percent(long value) implements Constant {}

    record Nothing() implements Constant {}

    enum Symbol implements Constant {
        PI {},
        E
    }

    interface Other {
        record Whole(String value) {}
    }

    /** The first field takes the name of one of the subtypes. */
    record Formula(Other.Whole twin, Term term, List<Constant> constants, Map<String, Term> named) {}

    @Test
    void aSealedTypeIsAUnionOfItsSubtypes() throws IOException {
        Term sum = new Sum(new Whole(1), new Sum(new Percent(1), null));
        List<Formula> formulas = List.of(
                new Formula(
                        new Other.Whole("a"), sum, List.of(Symbol.PI, new Nothing(), new Whole(2)), Map.of("x", sum)),
                new Formula(null, Symbol.E, null, Map.of()));
        Path file = folder.resolve("a.avro");
        Bag.from(formulas, 2).write(Avro.to(file.toString(), Formula.class));

        assertThat(Avro.from(file).read(Formula.class).toList()).isEqualTo(formulas);
        assertThat(AvroFiles.read(file).get(0).get("term").toString().replace('"', '\''))
                .isEqualTo("{'left': {'value': 1}, 'right': {'left': {'value': 1}, 'right': null}}");

        record Narrower(Constant term) {}
        assertThatThrownBy(() -> Avro.from(file).read(Narrower.class).toList())
                .hasMessageContaining("field \"term\": Constant has no subtype named \"Sum\"");
    }

    sealed interface Twins {
        record Item(int a) implements Twins {}

        interface Inner {
            record Item(int a) implements Twins {}
        }
    }

    @Test
    void subtypesThatCouldNotBeToldApartAreRefused() {
        record Holder(Twins twins) {}
        assertThatThrownBy(() -> Bag.of(new Holder(new Twins.Item(1))).write(Avro.to(folder + "/a.avro", Holder.class)))
                .hasMessageContainingAll("Holder.twins", "two subtypes named Item");
    }

    @Test
    void aFailedWriteLeavesNothing() {
        assertThatThrownBy(() -> Bag.from(List.of(new Item(1, "a"), new Item(2, "\ud800")), 2)
                        .write(Avro.to(folder + "/*.avro", Item.class)))
                .hasMessageContaining("Item.name has an unpaired surrogate");
        assertThat(folder).isEmptyDirectory();
        assertThatThrownBy(() -> Avro.to("a.avro.gz", Item.class)).hasMessageContaining("End the name in .avro");
    }

    @Test
    void anEmptyBagIsAValidFile() throws IOException {
        Path file = folder.resolve("a.avro");
        Bag.from(items(0), 1).write(Avro.to(file.toString(), Item.class));
        assertThat(AvroFiles.read(file)).isEmpty();
        assertThat(Avro.from(file).blockSize(9).read(Item.class).count()).isZero();
    }

    /** Writes by key to S3, and reads that back in ranges. */
    static final class Program {
        public static void main(String[] args) {
            Bag.from(items(30_000), 3)
                    .write(Avro.to("s3://bucket/items/half={}/*.avro", Item.class), item -> "" + item.id / 15_000);
            System.out.print(Avro.from("s3://bucket/items")
                    .blockSize(20_000)
                    .read(Item.class)
                    .toList()
                    .equals(items(30_000)));
        }

        private Program() {}
    }

    @Test
    void writesByKeyAndReadsOnS3AndPrintsNothing() throws IOException, InterruptedException {
        assertThat(S3.run(folder, Program.class, "--enable-native-access=ALL-UNNAMED"))
                .isEqualTo("true");
    }
}
