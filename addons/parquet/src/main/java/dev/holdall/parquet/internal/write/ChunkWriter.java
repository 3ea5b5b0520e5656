package dev.holdall.parquet.internal.write;

import dev.holdall.parquet.internal.format.ByteOutput;
import dev.holdall.table.Column;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** One leaf of one row group. Its pages end between batches, and wait compressed until the row group does. */
final class ChunkWriter {
    private static final int MAX_PAGE_BYTES = 1 << 20;
    private static final int MAX_PAGE_ENTRIES = 20_000;

    private final Leaf leaf;
    private final Workspace workspace;
    private final ValueEncoder values;
    private final ByteOutput repetitions = new ByteOutput();
    private final ByteOutput definitions = new ByteOutput();
    private final List<byte[]> pages = new ArrayList<>();
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
    private int pageEntries;
    private long entries;
    private long nulls;
    private long compressedBytes;
    private long uncompressedBytes;

    ChunkWriter(Leaf leaf, Workspace workspace) {
        this.leaf = leaf;
        this.workspace = workspace;
        this.values = leaf.newValues();
    }

    void write(Column column, Levels levels) {
        levels.write(repetitions, definitions);
        values.write(column, levels.rows, levels.live, workspace);
        pageEntries += levels.entries;
        entries += levels.entries;
        nulls += levels.entries - levels.live;
        if (pageEntries >= MAX_PAGE_ENTRIES || values.plain.size() >= MAX_PAGE_BYTES || values.outgrewDictionary()) {
            endPage();
        }
    }

    long memory() {
        return compressedBytes + values.memory() + repetitions.array().length + definitions.array().length;
    }

    private void endPage() {
        ByteOutput page = workspace.emptyPage();
        for (ByteOutput runs : List.of(repetitions, definitions)) {
            if (runs.size() > 0) {
                page.writeInt(runs.size());
                page.write(runs);
                runs.truncate(0);
            }
        }
        Encoding encoding = values.endPage(page, workspace);
        encodings.add(encoding);
        PageHeader header = new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(pageEntries, encoding, Encoding.RLE, Encoding.RLE));
        pages.add(seal(header, page));
        pageEntries = 0;
    }

    private byte[] seal(PageHeader header, ByteOutput content) {
        byte[] page = workspace.seal(header, content);
        compressedBytes += page.length;
        uncompressedBytes += page.length - header.compressed_page_size + content.size();
        return page;
    }

    /** Writes the chunk at this offset of the file, and adds it to the leaf's statistics. */
    ColumnChunk finish(OutputStream out, long offset, ColumnStatistics total) throws IOException {
        if (pageEntries > 0) {
            endPage();
        }
        ColumnMetaData chunk = new ColumnMetaData().setData_page_offset(offset);
        if (values.entries > 0) {
            PageHeader header = new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(new DictionaryPageHeader(values.entries, Encoding.PLAIN));
            byte[] dictionary = seal(header, values.dictionary);
            out.write(dictionary);
            chunk.setDictionary_page_offset(offset).setData_page_offset(offset + dictionary.length);
        }
        for (byte[] page : pages) {
            out.write(page);
        }
        ValueEncoder.Bounds bounds = nulls < entries ? values.bounds() : null;
        total.add(
                nulls, nulls < entries, bounds, values instanceof DecimalWriter decimals ? decimals.narrowest() : null);
        return new ColumnChunk(0)
                .setMeta_data(chunk.setType(leaf.physical())
                        .setEncodings(List.copyOf(encodings))
                        .setPath_in_schema(leaf.path())
                        .setCodec(CompressionCodec.ZSTD)
                        .setNum_values(entries)
                        .setTotal_compressed_size(compressedBytes)
                        .setTotal_uncompressed_size(uncompressedBytes)
                        .setStatistics(statistics(bounds)));
    }

    private Statistics statistics(ValueEncoder.@Nullable Bounds bounds) {
        Statistics statistics = new Statistics().setNull_count(nulls);
        return bounds == null
                ? statistics
                : statistics
                        .setMin_value(bounds.storedMin().toArray())
                        .setMax_value(bounds.storedMax().toArray())
                        .setIs_min_value_exact(bounds.exact())
                        .setIs_max_value_exact(bounds.exact());
    }
}
