package dev.holdall.internal.shuffle;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import dev.holdall.internal.codec.ClassTable;
import dev.holdall.internal.spill.AbstractTask;
import dev.holdall.internal.spill.SpillBuffer;
import dev.holdall.spi.Cursor;
import dev.holdall.spi.Entry;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An exchange between JVMs: pages are cut into byte arrays, which may arrive in any order.
 *
 * <p>A parcel is a {@link Label}, the offset of its piece within the labelled page, a class table if that offset is 0,
 * and the piece.
 */
public final class Parcels {
    private static final int PIECE_BYTES = 256 << 10;

    private Parcels() {}

    /** The parcels of the pages that {@code task} gives, each with the partition that it is for. */
    public static Cursor<Entry<Integer, byte[]>> send(Cursor<Page> pages, AbstractTask task) {
        return new Cursor<>() {
            private Cursor<Entry<Integer, byte[]>> parcels = Cursor.over(List.of());
            private Page.@Nullable Store store;
            private byte[] classes = {};

            @Override
            @SuppressWarnings("ReferenceEquality") // a store is a place
            public boolean advance() {
                task.checkCancelled();
                while (!parcels.advance()) {
                    if (!pages.advance()) {
                        return false;
                    }
                    Page page = pages.current();
                    if (page.store != store) {
                        store = page.store;
                        classes = page.classes().toBytes();
                    }
                    parcels = cut(page, task.partition(), pages.count(), classes);
                }
                return emit(parcels.current());
            }
        };
    }

    private static Cursor<Entry<Integer, byte[]>> cut(Page page, int sender, long number, byte[] classes) {
        Label label = new Label(sender, number, page.bytes(), page.records(), page.largestRecord(), page.tag());
        Input in = page.open(PIECE_BYTES);
        return new Cursor<>() {
            @Override
            public boolean advance() {
                long offset = count() * PIECE_BYTES;
                if (offset > 0 && offset >= label.bytes()) {
                    return false;
                }
                Output head = new Output(80 + classes.length);
                label.write(head);
                head.writeVarLong(offset, true);
                if (offset == 0) {
                    head.writeVarInt(classes.length, true);
                    head.writeBytes(classes);
                }
                int length = (int) Math.min(PIECE_BYTES, label.bytes() - offset);
                byte[] parcel = Arrays.copyOf(head.getBuffer(), head.position() + length);
                in.readBytes(parcel, head.position(), length);
                return emit(new Entry<>(page.partition(), parcel));
            }
        };
    }

    /** The pages of one partition, in order. The first step takes in all parcels, on disk if need be. */
    public static Cursor<Page> receive(Iterator<byte[]> parcels, AbstractTask task) {
        return new Cursor<Page>() {
            private @Nullable Iterator<Page> pages;

            @Override
            public boolean advance() {
                if (pages == null) {
                    pages = unpack(parcels, task).iterator();
                }
                return pages.hasNext() && emit(pages.next());
            }
        };
    }

    private static List<Page> unpack(Iterator<byte[]> parcels, AbstractTask task) {
        SpillBuffer arrived = task.space().newBuffer();
        Map<Label, List<ArrivedPiece>> pieces =
                new TreeMap<>(Comparator.comparingInt(Label::sender).thenComparingLong(Label::number));
        Map<ByteBuffer, ClassTable> tables = new HashMap<>();
        while (parcels.hasNext()) {
            task.checkCancelled();
            byte[] parcel = parcels.next();
            Input in = new Input(parcel);
            Label label = Label.read(in);
            long offset = in.readVarLong(true);
            ClassTable classes = null;
            if (offset == 0) {
                byte[] table = in.readBytes(in.readVarInt(true));
                classes = tables.computeIfAbsent(ByteBuffer.wrap(table), same -> ClassTable.fromBytes(table));
            }
            int length = parcel.length - in.position();
            pieces.computeIfAbsent(label, unused -> new ArrayList<>(1))
                    .add(new ArrivedPiece(offset, arrived.size(), length, classes));
            arrived.append(parcel, in.position(), length);
        }
        arrived.finish();

        SpillBuffer gathered = task.space().newBuffer();
        List<Page> pages = new ArrayList<>();
        pieces.forEach((label, ofOne) -> pages.add(assemble(label, ofOne, arrived, gathered, task.partition())));
        gathered.finish();
        return pages;
    }

    /** Pieces that came one after the other stay where they are. Others are copied, in order, to {@code gathered}. */
    private static Page assemble(
            Label label, List<ArrivedPiece> pieces, SpillBuffer arrived, SpillBuffer gathered, int partition) {
        pieces.sort(Comparator.comparingLong(ArrivedPiece::offset));
        ArrivedPiece first = pieces.get(0);
        if (pieces.stream().mapToLong(ArrivedPiece::length).sum() != label.bytes()) {
            throw new IllegalStateException("The shuffle lost or doubled a part of " + label);
        }
        SpillBuffer spill = arrived;
        long start = first.at();
        if (!pieces.stream().allMatch(piece -> piece.at() == first.at() + piece.offset())) {
            spill = gathered;
            start = gathered.size();
            for (ArrivedPiece piece : pieces) {
                Input in = arrived.load(piece.at(), piece.length());
                gathered.append(in.getBuffer(), in.position(), piece.length());
            }
        }
        Page.Store store = new Page.Store(spill, Objects.requireNonNull(first.classes()), label.largestRecord());
        return new Page(store, start, label.bytes(), label.records(), partition, label.tag());
    }

    /** @param number rises with each page of a sender */
    private record Label(int sender, long number, long bytes, long records, int largestRecord, int tag) {
        void write(Output out) {
            out.writeVarInt(sender, true);
            out.writeVarLong(number, true);
            out.writeVarLong(bytes, true);
            out.writeVarLong(records, true);
            out.writeVarInt(largestRecord, true);
            out.writeVarInt(tag, true);
        }

        static Label read(Input in) {
            return new Label(
                    in.readVarInt(true),
                    in.readVarLong(true),
                    in.readVarLong(true),
                    in.readVarLong(true),
                    in.readVarInt(true),
                    in.readVarInt(true));
        }
    }

    /** @param at where it lies on the spill buffer of all that arrived */
    private record ArrivedPiece(
            long offset, long at, int length, @Nullable ClassTable classes) {}
}
