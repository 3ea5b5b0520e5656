package dev.holdall.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAlias;
import dev.holdall.Bag;
import dev.holdall.engine.HoldallException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.StreamReadFeature;

/** A failure, with all its causes, gives away no more of a record than the start of the value at fault. */
class MessagesTest {
    private static final String SECRET = "hunter2";

    record Inner(int n) {}

    record Login(int age, Inner inner, Instant time, UUID id) {}

    @TempDir
    Path folder;

    private static String logged(Bag<?> bag) {
        StringWriter log = new StringWriter();
        assertThatThrownBy(bag::count)
                .isInstanceOfSatisfying(HoldallException.class, e -> e.printStackTrace(new PrintWriter(log)));
        return log.toString();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'password':'SECRET','age':'old'}",
                "{'password':'SECRET'}",
                "{'password':'SECRET','age':}",
                "{'password':'SECRET','age':1]",
                "{'age':1,'password':'SECRET",
                "{'age':1,'token':abcdefghSECRET}",
                "{'age':1,'inner':['SECRET']}",
                "{'age':{'password':'SECRET'}}",
                "'{\\'age\\':1,\\'password\\':\\'SECRET\\'}'",
                "{'age':'LONG SECRET'}",
                "{'age':1,'time':'LONG SECRET'}",
                "{'age':1,'id':'LONG SECRET'}",
                "{'age':1} 'SECRET'"
            })
    void theRestOfTheRecordStaysOut(String record) throws IOException {
        String line = record.replace('\'', '"').replace("SECRET", SECRET).replace("LONG", "x".repeat(100));
        JsonReader lines = Json.from(Files.writeString(folder.resolve("lines.json"), line));
        JsonReader array = Json.from(Files.writeString(folder.resolve("array.json"), "[" + line + "]"))
                .arrayAt("");
        for (JsonReader reader :
                List.of(lines, array, lines.mapper(b -> b.enable(StreamReadFeature.INCLUDE_SOURCE_IN_LOCATION)))) {
            assertThat(logged(reader.read(Login.class))).contains("line 1").doesNotContain(SECRET);
        }
    }

    record Item(Integer unitPrice) {}

    record Order(
            Instant placedAt,
            List<Item> lineItems,
            @JsonAlias("qty") Integer quantity,
            Stock stock) {}

    public static class Stock {
        public Integer onHand;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "{'placed_at':'soon'}                                  | /placed_at",
                "{'line_items':[],'placedAt':'soon'}                   | /placedAt",
                "{'Line-Items':[{},{'unit_price':'low'}],'quantity':1} | /Line-Items/1/unit_price",
                "{'qty':'few'}                                         | /qty",
                "{'placed_at':null,'qty':'few'}                        | /qty",
                "{'stock':{'ON_HAND':'few'}}                           | /stock/ON_HAND"
            })
    void theKeyIsNamedAsTheFileSpellsIt(String record, String pointer) throws IOException {
        Path file = Files.writeString(folder.resolve("in.json"), record.replace('\'', '"'));
        assertThatThrownBy(Json.from(file).read(Order.class)::count).hasMessageContaining("at " + pointer + ": ");
    }

    @Test
    void theValueAtFaultIsNamed() throws IOException {
        Path file = Files.writeString(folder.resolve("in.json"), "{\"age\":\"old\"}");
        assertThat(logged(Json.from(file).read(Login.class))).contains("at /age", "\"old\"");
    }
}
