package dev.holdall.internal.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BytesTest {
    @Test
    void aMessageEndsAtItsFirstUnprintableByteOtherThanATab() {
        Random random = new Random(1);
        byte[] others = {'\t', '\t', '\r', '\n', 0, 0x1f, (byte) 0x80, (byte) 0xA0, (byte) 0xFF};
        for (int i = 0; i < 20_000; i++) {
            int length = random.nextInt(250);
            byte[] bytes = new byte[length + 64];
            for (int at = 0; at < length; at++) {
                bytes[at] = random.nextInt(90) == 0
                        ? others[random.nextInt(others.length)]
                        : (byte) (random.nextBoolean() ? ' ' : random.nextInt(' ', 128));
            }
            bytes[length] = '\n';
            int from = random.nextInt(length + 1);
            int end = from;
            while (bytes[end] >= ' ' || bytes[end] == '\t') {
                end++;
            }

            assertThat(Bytes.messageEnd(bytes, from)).isEqualTo(end);
        }
    }
}
