package dev.holdall.parquet.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.holdall.parquet.internal.format.ByteOutput;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TextIndexTest {
    private static byte[] plain(Collection<String> texts) {
        ByteOutput out = new ByteOutput();
        for (String text : texts) {
            byte[] bytes = text.getBytes(UTF_8);
            out.writeInt(bytes.length);
            out.write(bytes, 0, bytes.length);
        }
        return out.toArray();
    }

    @Test
    void textsThatDifferInOneByteOrInLengthGetTheirOwnCodes() {
        List<String> texts = new ArrayList<>();
        for (int length = 0; length <= 60; length++) {
            texts.add("\0".repeat(length));
            for (int at = 0; at < length; at++) {
                for (char other = 'a'; other <= 'h'; other++) {
                    texts.add("\0".repeat(at) + other + "\0".repeat(length - at - 1));
                }
            }
        }
        TextIndex index = new TextIndex();
        ByteOutput dictionary = new ByteOutput();
        Map<String, Integer> expected = new LinkedHashMap<>();
        Random random = new Random(1);
        for (int batch = 0; batch < 3; batch++) {
            Collections.shuffle(texts, random);
            texts.forEach(text -> expected.putIfAbsent(text, expected.size()));
            int[] codes = new int[texts.size()];

            index.find(plain(texts), texts.size(), codes, dictionary);

            assertThat(codes).isEqualTo(texts.stream().mapToInt(expected::get).toArray());
        }
        assertThat(dictionary.toArray()).isEqualTo(plain(expected.keySet()));
        assertThat(index.entries()).isEqualTo(expected.size());
        assertThat(index.isCrowded()).isFalse();
    }
}
