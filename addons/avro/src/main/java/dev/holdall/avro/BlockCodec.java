package dev.holdall.avro;

import static dev.holdall.avro.BlockInput.damaged;

import dev.holdall.internal.compression.Compression;
import dev.holdall.internal.compression.DeflateInput;
import dev.holdall.internal.messages.Excerpt;
import dev.holdall.spi.Task;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.xerial.snappy.Snappy;

/** Decompresses a block, to at most {@code limit} bytes. It waits for memory as it goes, since the result's size is not known. */
interface BlockCodec {
    /** Most writers end a block at 64,000 bytes or less. */
    int USUAL_BYTES = 64 << 10;

    byte[] decompress(byte[] block, int limit, Task task) throws IOException;

    static BlockCodec named(String name) throws IOException {
        return switch (name) {
            case "null" -> (block, limit, task) -> block;
            case "deflate" ->
                (block, limit, task) -> drain(new DeflateInput(new ByteArrayInputStream(block)), limit, task);
            case "snappy" -> BlockCodec::snappy;
            case "zstandard" -> of(Compression.ZSTD);
            case "bzip2" -> of(Compression.BZIP2);
            case "xz" -> of(Compression.XZ);
            default -> throw new IOException("its codec " + Excerpt.quoted(name) + " is not supported");
        };
    }

    private static BlockCodec of(Compression compression) {
        return (block, limit, task) ->
                drain(compression.decompress(new ByteArrayInputStream(block), task, false), limit, task);
    }

    private static byte[] drain(InputStream content, int limit, Task task) throws IOException {
        try (content) {
            byte[] bytes = new byte[Math.min(limit, USUAL_BYTES)];
            int size = content.readNBytes(bytes, 0, bytes.length);
            while (size == bytes.length && size < limit) {
                int room = (int) Math.min(limit, 2L * size);
                task.awaitRoomFor(room);
                bytes = Arrays.copyOf(bytes, room);
                size += content.readNBytes(bytes, size, room - size);
            }
            if (size == limit && content.read() >= 0) {
                throw ContainerInput.tooLarge(limit);
            }
            return Arrays.copyOf(bytes, size);
        } catch (EOFException e) {
            throw damaged("a block's compressed data ends early");
        }
    }

    /** The checksum of the plain bytes follows the compressed ones. */
    private static byte[] snappy(byte[] block, int limit, Task task) throws IOException {
        int length = block.length - Integer.BYTES;
        if (length <= 0 || !Snappy.isValidCompressedBuffer(block, 0, length)) {
            throw damaged("a block is not valid Snappy");
        }
        int size = Snappy.uncompressedLength(block, 0, length);
        if (size < 0 || size > limit) {
            throw ContainerInput.tooLarge(limit);
        }
        task.awaitRoomFor(size);
        byte[] bytes = new byte[size];
        Snappy.uncompress(block, 0, length, bytes, 0);
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        if ((int) checksum.getValue() != ByteBuffer.wrap(block).getInt(length)) {
            throw damaged("a block does not match its checksum");
        }
        return bytes;
    }
}
