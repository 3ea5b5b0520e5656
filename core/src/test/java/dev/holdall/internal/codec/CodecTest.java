package dev.holdall.internal.codec;

import static dev.holdall.internal.codec.Copies.bytes;
import static dev.holdall.internal.codec.Copies.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.ChildJvm;
import dev.holdall.Pair;
import dev.holdall.function.Fn;
import dev.holdall.internal.keys.Keys;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.MathContext;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.chrono.IsoChronology;
import java.time.chrono.JapaneseChronology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Currency;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodecTest {
    record Row(long id, double score, Object left, Object right) {}

    @Provide
    Arbitrary<Object> values() {
        Arbitrary<Object> leaves = Arbitraries.oneOf(List.of(
                Arbitraries.longs().map(Object.class::cast),
                Arbitraries.integers().map(Object.class::cast),
                Arbitraries.doubles().withStandardSpecialValues().map(Object.class::cast),
                Arbitraries.of(DayOfWeek.class).map(Object.class::cast),
                strings().map(Object.class::cast)));
        return Arbitraries.recursive(
                () -> leaves,
                parts -> Arbitraries.oneOf(List.of(
                        parts.injectNull(0.1).list().ofMaxSize(4).map(Object.class::cast),
                        parts.set().ofMaxSize(3).map(Collections::unmodifiableSet),
                        parts.map(Optional::of),
                        Combinators.combine(leaves.injectNull(0.1), parts).as(Pair::new),
                        Arbitraries.maps(leaves, parts).ofMaxSize(3).map(HashMap::new),
                        Combinators.combine(Arbitraries.longs(), Arbitraries.doubles(), parts, leaves)
                                .as(Row::new))),
                0,
                3);
    }

    @Provide
    Arbitrary<String> strings() {
        return Arbitraries.of('\u007f', '\u00ff', '\u0100', '\uffff')
                .flatMap(highest -> Arbitraries.integers()
                        .between(0, highest)
                        .list()
                        .ofMaxSize(80)
                        .map(units ->
                                new String(units.stream().mapToInt(unit -> unit).toArray(), 0, units.size())));
    }

    @Property(seed = "1", tries = 300)
    void anyStringComesBackThroughAnyBuffer(@ForAll("strings") String text) {
        for (String value : List.of(text, text + '\ud800', "?" + text)) {
            ClassTable classes = new ClassTable();
            assertThat(copy(value)).isEqualTo(value);
            assertThat(new Codec(classes).read(new Input(bytes(classes, value))))
                    .isEqualTo(value);
        }
    }

    @Test
    void largeValuesComeBackAndLeaveLittleSpareRoom() {
        String text = "0123456789\u00e9".repeat(100_000);
        for (String value : List.of(text, text.substring(0, 2 << 16), text + '\u20ac', text + '\ud800')) {
            assertThat(copy(value).equals(value)).isTrue();
        }
        Codec codec = new Codec(new ClassTable());
        Output out = new Output(256, -1);
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);

        codec.write(out, text);
        codec.write(out, bytes);

        assertThat(out.getBuffer().length).isLessThan(out.position() / 10 * 11);
        Input in = new Input(out.toBytes());
        assertThat(text.equals(codec.read(in))).isTrue();
        assertThat(codec.read(in)).isEqualTo(bytes);
    }

    @Property(seed = "2", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void eachValueStandsAlone(@ForAll("values") Object first, @ForAll("values") Object second) {
        ClassTable classes = new ClassTable();
        Codec codec = new Codec(classes);
        Output out = new Output(16, -1);
        codec.write(out, first);
        int split = out.position();
        codec.write(out, Arrays.asList(second, first));

        Codec other = new Codec(Copies.copyOf(Copies.copyOf(classes)));
        assertThat(other.read(new Input(out.getBuffer(), split, out.position() - split)))
                .isEqualTo(Arrays.asList(second, first));
        Object copy = other.read(new Input(out.getBuffer(), 0, split));
        assertThat(copy).isEqualTo(first);
        assertThat(Keys.equal(first, copy)).isTrue();
        assertThat(Keys.hash(copy)).isEqualTo(Keys.hash(first));
        assertThat(Keys.equal(first, second)).isEqualTo(first.equals(second));
    }

    @Test
    void aPairKeepsSharedPartsSharedAndNamesThePartThatIsRefused() {
        List<Integer> shared = new ArrayList<>(List.of(1));
        Pair<List<Integer>, List<Integer>> copy = copy(new Pair<>(shared, shared));

        assertThat(copy.key()).isEqualTo(shared).isNotSameAs(shared).isSameAs(copy.value());
        Copies.assertRefused(new Pair<>("a", new Object())).withMessageContaining("value");
    }

    @Test
    void noClassNameIsWritten() {
        record Point(int x, int y) {}
        assertThat(bytes(new ClassTable(), new Point(1, 2))).hasSize(3);
    }

    @Test
    void aCodecIsFitForUseAfterARefusal() {
        Codec codec = new Codec(new ClassTable());
        List<Object> shared = new ArrayList<>(List.of(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> codec.write(new Output(16, -1), List.of(shared, Collections.singleton(System.in))));
        Output out = new Output(16, -1);
        codec.write(out, Collections.singleton(shared));
        assertThat(codec.read(new Input(out.toBytes()))).isEqualTo(Set.of(List.of(1)));
    }

    @Test
    void threadsShareATable() {
        Object[] values =
                CodecJdkTest.values().map(arguments -> arguments.get()[0]).toArray();
        ClassTable classes = new ClassTable();
        List<byte[]> written = IntStream.range(0, values.length * 4)
                .parallel()
                .mapToObj(i -> bytes(classes, values[i % values.length]))
                .toList();
        ClassTable copy = Copies.copyOf(classes);
        IntStream.range(0, written.size())
                .parallel()
                .forEach(i -> assertThat(new Codec(copy).read(new Input(written.get(i))))
                        .isEqualTo(values[i % values.length]));
    }

    @Test
    void aClassOfAnotherLoaderComesBackBesideItsNamesake() throws Exception {
        URL testClasses = Stranger.class.getProtectionDomain().getCodeSource().getLocation();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {testClasses}, null) {
            /** As with classes that were compiled in memory. */
            @Override
            public InputStream getResourceAsStream(String name) {
                return null;
            }
        }) {
            Object value = loader.loadClass(Stranger.class.getName())
                    .getConstructor(int.class)
                    .newInstance(7);
            assertThat(value).isNotEqualTo(new Stranger(7));
            assertThat(copy(List.of(value, new Stranger(7)))).containsExactly(value, new Stranger(7));
            assertThat(Keys.equal(copy(value), value)).isTrue();
        }
    }

    @Test
    void aTableForOtherJvmsRefusesAPlainLambda() {
        Supplier<Integer> lambda = () -> 1;
        assertThatIllegalArgumentException()
                .isThrownBy(() -> bytes(ClassTable.forOtherJvms(), List.of(lambda)))
                .withMessageContaining("only if it is serializable");
    }

    /** Its thread would be refused, were it not for {@link TicketSerializer}. */
    static final class Ticket {
        final Object holder;
        final Thread issuer;

        Ticket(Object holder, Thread issuer) {
            this.holder = holder;
            this.issuer = issuer;
        }
    }

    public static final class TicketSerializer implements CustomSerializer<Ticket> {
        @Override
        public Class<Ticket> type() {
            return Ticket.class;
        }

        @Override
        public void write(Codec codec, Output out, Ticket ticket) {
            codec.write(out, ticket.holder);
        }

        @Override
        public Ticket read(Codec codec, Input in, Class<? extends Ticket> type) {
            return new Ticket(codec.read(in), Thread.currentThread());
        }
    }

    @Test
    void aModuleCanAddASerializer() {
        List<Ticket> tickets = List.of(new Ticket(List.of(1), Thread.currentThread()));
        Ticket copied = copy(tickets).get(0);
        assertThat(copied.holder).isEqualTo(List.of(1));
        assertThat(copied.issuer).isSameAs(Thread.currentThread());
    }

    static final class Plain {
        int count = 3;
    }

    /** Keys whose own {@code hashCode} differs from one JVM to the next. */
    private static List<Object> unstableKeys() {
        return List.of(
                DayOfWeek.MONDAY,
                new Row(1, 2, DayOfWeek.FRIDAY, new byte[] {3}),
                EnumSet.allOf(DayOfWeek.class),
                Map.of(DayOfWeek.MONDAY, Optional.of(DayOfWeek.SUNDAY), String.class, Set.of(1, 2, 3)),
                MathContext.DECIMAL32,
                Currency.getInstance("EUR"),
                IsoChronology.INSTANCE,
                JapaneseChronology.INSTANCE.period(1, 2, 3),
                LocalDate.of(2020, 1, 2));
    }

    @Test
    @SuppressWarnings("unchecked")
    void anotherJvmWritesWhatThisOneReadsWithTheSameHashesAndPrintsNothing(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("values");
        Process child = ChildJvm.of(List.of("-XX:TieredStopAtLevel=1"), OtherJvm.class, file.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8).lines())
                .allMatch(line -> line.startsWith("Picked up ")); // The launcher echoes JAVA_TOOL_OPTIONS.
        assertThat(child.waitFor()).isZero();

        try (ObjectInputStream in = new ObjectInputStream(Files.newInputStream(file))) {
            Input bytes = new Input((byte[]) in.readObject());
            List<Object> read = (List<Object>) new Codec((ClassTable) in.readObject()).read(bytes);
            assertThat(Keys.equal(read.get(0), unstableKeys())).isTrue();
            assertThat(read.get(1))
                    .isEqualTo(unstableKeys().stream().map(Keys::hash).toList());
            assertThat(((Plain) read.get(2)).count).isEqualTo(3);
            assertThat(((Fn<Integer, Integer>) read.get(3)).apply(1)).isEqualTo(2);
        }
    }

    static final class OtherJvm {
        private OtherJvm() {}

        public static void main(String[] arguments) throws Exception {
            List<Long> hashes = unstableKeys().stream().map(Keys::hash).toList();
            Fn<Integer, Integer> next = number -> number + 1;
            ClassTable classes = ClassTable.forOtherJvms();
            try (ObjectOutputStream out = new ObjectOutputStream(Files.newOutputStream(Path.of(arguments[0])))) {
                out.writeObject(bytes(classes, List.of(unstableKeys(), hashes, new Plain(), next)));
                out.writeObject(classes);
            }
        }
    }
}
