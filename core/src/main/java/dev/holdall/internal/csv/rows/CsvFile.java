package dev.holdall.internal.csv.rows;

import dev.holdall.internal.bytes.StringTable;
import dev.holdall.internal.convert.Names;
import dev.holdall.internal.convert.Notation;
import dev.holdall.internal.convert.Notation.DateOrder;
import dev.holdall.internal.convert.Notation.DecimalMark;
import dev.holdall.internal.convert.TextValues;
import dev.holdall.internal.csv.header.CsvSettings;
import dev.holdall.internal.csv.header.FileHeader;
import dev.holdall.internal.csv.scan.SplitFinder;
import dev.holdall.internal.table.TypeInference;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.format.Block;
import dev.holdall.spi.format.Slice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One file: its header, and the decimal marks and date orders that its columns prove.
 *
 * <p>A reader whose types are given makes no first pass. When it meets 01/02/2024, it looks for the column's first date
 * that is not ambiguous, which mostly comes within a few rows. That is no sample: {@link TextValues} then fails the job at
 * any row that says otherwise.
 */
public final class CsvFile {
    public final FileHeader header;
    final RepeatedHeader repeated;

    private final UUID reader;
    private final CsvSettings settings;

    /** The currency sign in each column, by its loose name. All of a reader's files share it. */
    private final ConcurrentMap<String, String> currencies;

    private final Map<List<String>, int[]> matches = new ConcurrentHashMap<>();

    // What has been seen so far, as TypeInference's bits.
    private final Map<Integer, Integer> upToMark = new HashMap<>();
    private final Map<Integer, Integer> upToOrder = new HashMap<>();
    private @Nullable Integer allColumns;

    private @Nullable Long total;

    CsvFile(UUID reader, FileHeader header, CsvSettings settings, ConcurrentMap<String, String> currencies) {
        this.currencies = currencies;
        this.reader = reader;
        this.header = header;
        this.repeated = new RepeatedHeader(header);
        this.settings = settings;
    }

    public Cursor<Block> blocks(Slice slice) {
        return SplitFinder.blocks(reader, slice, header.dialect(), header.firstRow());
    }

    /** {@link FileHeader#match}, which each of a file's slices asks for. The caller may change the array. */
    int[] match(String name, List<String> wanted) {
        return matches.computeIfAbsent(wanted, unused -> header.match(name, wanted))
                .clone();
    }

    /** All of the file, for a look that is not the job's progress. */
    Cursor<Block> peekBlocks(Slice slice) {
        return slice.peekBlocks(header.firstRow(), slice.fileEnd(), header.dialect());
    }

    public Rows rows(Slice slice, int[] fields) {
        return new Rows(this, slice, fields, settings.keepsTotals ? null : offset -> isTotal(offset, slice));
    }

    private synchronized boolean isTotal(long offset, Slice slice) {
        if (total == null) {
            total = Totals.find(this, slice);
        }
        return total == offset;
    }

    /** A cell that settles what the settings leave open by this file, which it reads through {@code slice}. */
    public TypedCell cell(Rows rows, int field, Slice slice, StringTable strings) {
        return new TypedCell(new Cell(rows, field, settings), values(field, slice), strings);
    }

    private TextValues values(int field, Slice slice) {
        boolean presumesPoint = header.dialect().presumesPoint();
        return new TextValues(settings.notation, new TextValues.Evidence() {
            @Override
            public boolean presumesPoint() {
                return presumesPoint;
            }

            @Override
            public @Nullable DecimalMark decimalMark() {
                // Where points are read without asking, a comma is the mark only if the column has no point at all.
                IntPredicate enough = seen -> presumesPoint
                        ? TypeInference.showsDecimalPoint(seen)
                        : TypeInference.notation(seen, Notation.UNKNOWN).decimalMark() != null;
                int seen = seen(upToMark, field, slice, enough);
                return TypeInference.showsDecimalPoint(seen)
                        ? DecimalMark.POINT
                        : proved(seen, slice, Notation::decimalMark);
            }

            @Override
            public @Nullable DateOrder dateOrder() {
                IntPredicate enough =
                        seen -> TypeInference.notation(seen, Notation.UNKNOWN).dateOrder() != null;
                return proved(seen(upToOrder, field, slice, enough), slice, Notation::dateOrder);
            }

            @Override
            public String currency(String own) {
                return currencies.computeIfAbsent(Names.loose(header.names().get(field)), unused -> own);
            }
        });
    }

    private synchronized int seen(Map<Integer, Integer> known, int field, Slice slice, IntPredicate enough) {
        return known.computeIfAbsent(field, unused -> survey(slice, new int[] {field}, enough)[0]);
    }

    /** What the column proves, or else the file's other columns. */
    private synchronized <T> @Nullable T proved(int seen, Slice slice, Function<Notation, @Nullable T> part) {
        T own = part.apply(TypeInference.notation(seen, Notation.UNKNOWN));
        if (own == null && allColumns == null) {
            allColumns = TypeInference.together(
                    survey(slice, IntStream.range(0, header.width()).toArray(), any -> false));
        }
        return own != null
                ? own
                : part.apply(TypeInference.notation(Objects.requireNonNull(allColumns), Notation.UNKNOWN));
    }

    /** Reads from the file's first row until the first field has shown enough. */
    private int[] survey(Slice slice, int[] fields, IntPredicate enough) {
        Rows rows = new Rows(this, slice, fields, null);
        Cell[] cells = new Cell[fields.length];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new Cell(rows, fields[i], settings);
        }
        TypeInference survey =
                new TypeInference(settings.notation, header.dialect().presumesPoint());
        int[] seen = new int[fields.length];
        try (Cursor<Block> blocks = peekBlocks(slice)) {
            while (blocks.advance()) {
                rows.open(blocks.current(), null);
                while (rows.next()) {
                    int before = seen[0];
                    for (int i = 0; i < cells.length; i++) {
                        seen[i] |= cells[i].survey(survey);
                    }
                    if (seen[0] != before && enough.test(seen[0])) {
                        return seen;
                    }
                }
                blocks.current().release();
            }
        }
        return seen;
    }
}
