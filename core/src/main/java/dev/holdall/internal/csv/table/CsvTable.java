package dev.holdall.internal.csv.table;

import dev.holdall.engine.HoldallException;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.csv.rows.CsvFiles;
import dev.holdall.internal.csv.table.BatchFormat.Wanted;
import dev.holdall.internal.csv.table.Columns.Header;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.internal.table.PartitionFolders;
import dev.holdall.internal.table.TypeInference;
import dev.holdall.spi.Job;
import dev.holdall.spi.Plan;
import dev.holdall.spi.format.InputFile;
import dev.holdall.table.Batch;
import dev.holdall.table.ColumnType;
import dev.holdall.table.Projection;
import dev.holdall.table.Schema;
import dev.holdall.table.TableSource;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * CSV files as a table. Its names come from the files' headers. A column's type is inferred when a job first wants that
 * column, in a pass over all rows, and kept. That is before the job if it names the column, and otherwise when one of
 * its functions first reads it.
 *
 * <p>No pass runs under a lock, which a job within an inference might wait for. Two that race find the same.
 */
public final class CsvTable implements TableSource {
    private static final String NAME = "Csv.read";

    /** After so many whole passes for single columns, one for all the others costs less than more would. */
    private static final int MAX_SINGLE_PASSES = 3;

    /** Inferring so many columns takes about as long as finding the rows, so a narrow table gets fewer single passes. */
    private static final int COLUMNS_PER_PASS = 16;

    private final CsvFiles files;

    /** The columns for each row's file and line, if they are asked for. */
    private final List<Wanted> located;

    private volatile @Nullable Columns columns;

    /** What {@link TypeInference} has seen in each column that has been surveyed, file by file. */
    private final Map<Integer, int[]> seen = new ConcurrentHashMap<>();

    private volatile @Nullable Schema whole;

    // Guarded by this.
    private transient @Nullable SharedInference running;
    private transient int singlePasses;

    public CsvTable(CsvFiles files, List<Wanted> located) {
        this.files = files;
        this.located = located;
    }

    @Override
    public @Nullable Schema knownSchema() {
        Columns known = columns;
        if (whole == null && known != null && unsurveyed(known, Projection.ALL).length == 0) {
            whole = BatchFormat.schemaOf(wanted(known, Projection.ALL));
        }
        return whole;
    }

    @Override
    public Schema schema(Job job, Projection projection) {
        Columns known = resolve(job, projection);
        Schema all = knownSchema();
        return all != null ? all : BatchFormat.schemaOf(wanted(known, projection));
    }

    /** Each pass would decompress a file again, and on one thread, so a single pass before the job costs less. */
    @Override
    public boolean infersOnDemand(Job job) {
        return job.inProcess() && files.set.files().stream().noneMatch(InputFile::isCompressed);
    }

    @Override
    public Plan<Batch> read(Projection projection) {
        Columns known = columns;
        if (known != null && !projection.isLazy() && unsurveyed(known, projection).length == 0) {
            return plan(known, projection);
        }
        return new Plan.Deferred<Batch>(
                NAME,
                new Details(files, projection),
                List.of(),
                files.set.partitions(),
                job -> projection.isLazy() && job.inProcess()
                        ? lazyPlan(job, projection)
                        : plan(resolve(job, projection), projection));
    }

    private Plan<Batch> lazyPlan(Job job, Projection projection) {
        Columns known = resolve(job, projection.certain());
        if (projection.certain().includesOthers()) {
            // The result has the table's columns in their order, so all must be known.
            survey(job, known, column -> known.unnamed.get(column) && projection.includes(known.names.get(column)));
        }
        LazyColumns lazy = lazyColumns(known, projection);
        // A declared column can make its row a bad one, so it never waits.
        Set<String> given = new HashSet<>(added(known).map(Wanted::name).toList());
        Arrays.stream(known.declared()).forEach(column -> given.add(known.names.get(column)));
        lazy.use(wanted(
                known,
                name -> projection.includes(name)
                        && (given.contains(name) || projection.certain().includes(name))));
        return new Plan.Read<Batch>(NAME, files.set.source(new BatchFormat(files, known, List.of(), lazy)));
    }

    /** Whether a column without a name exists depends on all its values, so it is left out until a function could see it. */
    private LazyColumns lazyColumns(Columns known, Projection projection) {
        List<String> names = new ArrayList<>();
        Set<String> undecided = new HashSet<>();
        for (int column = 0; column < known.names.size(); column++) {
            String name = known.names.get(column);
            boolean isDecided = !known.unnamed.get(column) || seen.containsKey(column);
            if (projection.includes(name) && !isDecided) {
                undecided.add(name);
            } else if (projection.includes(name) && exists(known, column)) {
                names.add(name);
            }
        }
        added(known).map(Wanted::name).filter(projection::includes).forEach(names::add);
        UnaryOperator<LazyColumns> completion =
                same -> demand(known, undecided::contains).isEmpty() ? same : lazyColumns(known, projection);
        return new LazyColumns(
                files, known, names, some -> demand(known, some), undecided.isEmpty() ? null : completion);
    }

    /** Some columns, whose types are inferred now if they must be. Threads that come meanwhile share the work. */
    private List<Wanted> demand(Columns known, Predicate<String> names) {
        IntPredicate isWanted = column -> names.test(known.names.get(column));
        for (SharedInference next = nextPass(known, isWanted); next != null; next = nextPass(known, isWanted)) {
            next.pass.help();
        }
        return wanted(known, names);
    }

    /** Null if the columns need none. */
    private synchronized @Nullable SharedInference nextPass(Columns known, IntPredicate isWanted) {
        if (running != null && running.pass.hasEnded()) {
            running.found().forEach(seen::put);
            boolean beganWithText =
                    running.wasShort() && running.found().values().stream().allMatch(CsvTable::isText);
            singlePasses += beganWithText ? 0 : 1;
            running = null;
        }
        int[] open = unsurveyed(known, isWanted);
        if (open.length > 0 && running == null) {
            int[] all = unsurveyed(known, Projection.ALL);
            boolean single = singlePasses < Math.min(MAX_SINGLE_PASSES, 1 + all.length / COLUMNS_PER_PASS);
            running = new SharedInference(files, known, single ? open : all);
        }
        return open.length > 0 ? running : null;
    }

    private Plan<Batch> plan(Columns known, Projection projection) {
        return new Plan.Read<Batch>(NAME, files.set.source(new BatchFormat(files, known, wanted(known, projection))));
    }

    private Columns resolve(Job job, Projection projection) {
        Columns known = columns;
        if (known == null) {
            Plan<Header> headers = new Plan.Read<Header>(
                    "read headers",
                    files.<Header>headers((file, header) -> new Header(file, header.names(), header.unnamed())));
            known = new Columns(job.collect(headers), files.settings, PartitionFolders.types(files.set.files()));
            for (Wanted column : located) {
                if (known.names.contains(column.name()) || known.folders.containsKey(column.name())) {
                    throw new HoldallException("The files already have a column " + Excerpt.quoted(column.name()));
                }
            }
            columns = known;
        }
        survey(job, known, included(known, projection));
        return known;
    }

    private void survey(Job job, Columns known, IntPredicate isWanted) {
        for (int[] open = unsurveyed(known, isWanted); open.length > 0; open = unsurveyed(known, isWanted)) {
            int[][] found = InferenceFormat.run(job, files, known, open);
            for (int i = 0; i < open.length; i++) {
                seen.put(open[i], found[i]);
            }
        }
    }

    private static IntPredicate included(Columns known, Projection projection) {
        return column -> projection.includes(known.names.get(column));
    }

    private int[] unsurveyed(Columns known, Projection projection) {
        return unsurveyed(known, included(known, projection));
    }

    /** Those that are wanted, or all if one of the wanted has only ambiguous values: others may settle it. */
    private int[] unsurveyed(Columns known, IntPredicate isIncluded) {
        IntPredicate isWanted = column -> known.declared(column) == null && isIncluded.test(column);
        boolean needsAll = seen.keySet().stream().anyMatch(column -> isWanted.test(column) && isOpen(column));
        return IntStream.range(0, known.names.size())
                .filter(column -> !seen.containsKey(column) && (needsAll || isWanted.test(column)))
                .toArray();
    }

    private boolean isOpen(int column) {
        int[] byFile = Objects.requireNonNull(seen.get(column));
        return !isText(byFile)
                && Arrays.stream(byFile).anyMatch(own -> TypeInference.isOpen(own, files.settings.notation));
    }

    private static boolean isText(int[] byFile) {
        return Arrays.stream(byFile).anyMatch(own -> (own & TypeInference.TEXT) != 0);
    }

    /** For each file, what its surveyed columns prove together. */
    private int[] together(Columns known) {
        return IntStream.range(0, known.files.size())
                .map(file -> TypeInference.together(
                        seen.values().stream().mapToInt(byFile -> byFile[file]).toArray()))
                .toArray();
    }

    /** A column whose type fits all files, each read as its own rows prove. */
    private Wanted inferred(Columns known, int column, int[] byFile, int[] together) {
        Notation given = files.settings.notation;
        boolean text = isText(byFile);
        List<Notation> notations = new ArrayList<>();
        Map<Notation, Notation> shared = new HashMap<>();
        String ambiguous = null;
        int all = 0;
        for (int file = 0; file < byFile.length; file++) {
            int own = byFile[file];
            Notation notation = text
                    ? given
                    : TypeInference.notation(TypeInference.isOpen(own, given) ? together[file] : own, given);
            notations.add(shared.computeIfAbsent(notation, first -> first));
            int settled = TypeInference.settled(own, notation);
            if (ambiguous == null && TypeInference.isAmbiguous(settled)) {
                ambiguous = known.files.get(file);
            }
            all |= settled;
        }
        return new Wanted(column, known.names.get(column), TypeInference.type(all, given, ambiguous), notations);
    }

    /** False for a column without a name or a value, which a separator at the end of each line makes. */
    private boolean exists(Columns known, int column) {
        return !known.unnamed.get(column)
                || Arrays.stream(Objects.requireNonNull(seen.get(column))).anyMatch(own -> own != 0);
    }

    private List<Wanted> wanted(Columns known, Projection projection) {
        return wanted(known, projection::includes);
    }

    private List<Wanted> wanted(Columns known, Predicate<String> includes) {
        int[] together = together(known);
        List<Wanted> wanted = new ArrayList<>();
        for (int column = 0; column < known.names.size(); column++) {
            String name = known.names.get(column);
            ColumnType declared = known.declared(column);
            if (!includes.test(name)) {
                continue;
            } else if (declared != null) {
                wanted.add(new Wanted(column, name, declared, null));
                continue;
            }
            int[] byFile = Objects.requireNonNull(seen.get(column));
            if (exists(known, column)) {
                wanted.add(inferred(known, column, byFile, together));
            }
        }
        added(known).filter(column -> includes.test(column.name())).forEach(wanted::add);
        return List.copyOf(wanted);
    }

    /** The columns that are in no file's text. */
    private Stream<Wanted> added(Columns known) {
        return Stream.concat(
                known.folders.entrySet().stream()
                        .map(folder -> new Wanted(BatchFormat.FOLDER, folder.getKey(), folder.getValue(), null)),
                located.stream());
    }

    private Object readResolve() {
        CsvTable copy = new CsvTable(files, located);
        copy.columns = columns;
        copy.seen.putAll(seen);
        return copy;
    }

    /** What {@code explain()} shows while types are not known. It reads the files' headers, so it is made on demand. */
    private static final class Details extends AbstractList<String> implements Serializable {
        private final CsvFiles files;
        private final Projection projection;
        private transient @Nullable List<String> lines;

        Details(CsvFiles files, Projection projection) {
            this.files = files;
            this.projection = projection;
        }

        @Override
        public String get(int index) {
            return lines().get(index);
        }

        @Override
        public int size() {
            return lines().size();
        }

        private synchronized List<String> lines() {
            if (lines == null) {
                List<String> all = new ArrayList<>(files.set.details());
                all.addAll(files.details());
                all.add("columns: " + projection);
                all.add("infers the types that are not given in a first pass over all rows");
                if (files.skipsBadRecords) {
                    all.add("skips bad records");
                }
                lines = all;
            }
            return lines;
        }
    }
}
