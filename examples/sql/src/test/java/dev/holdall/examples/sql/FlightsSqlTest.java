package dev.holdall.examples.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.holdall.examples.Flights;
import dev.holdall.local.LocalEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class FlightsSqlTest {
    @TempDir
    Path folder;

    /** Checks that both examples write the same answers, and returns what the one in SQL printed. */
    private String runBoth(String file) {
        Path sql = folder.resolve("sql");
        Path bags = folder.resolve("bags");
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        FlightsSql.run(file, sql.toString(), LocalEngine.shared(), new PrintStream(printed, true, UTF_8));
        Flights.run(
                file,
                bags.toString(),
                LocalEngine.shared(),
                new PrintStream(OutputStream.nullOutputStream(), true, UTF_8));

        assertThat(bags.toFile().list())
                .hasSize(4)
                .allSatisfy(name -> assertThat(sql.resolve(name)).hasSameTextualContentAs(bags.resolve(name)));
        return printed.toString(UTF_8);
    }

    @Test
    void answersAsTheBagsDo() throws IOException {
        String file = Files.writeString(folder.resolve("flights.csv"), """
                Carrier,OriginCityName,DestCityName,ArrDelay,Distance
                DL,"Boston, MA","Atlanta, GA",12,946
                AA,"Boston, MA","Miami, FL",,1258
                VX,"New York, NY","San Francisco, CA",-9,2586
                DL,"New York, NY","San Francisco, CA",,2586
                WN,"Chicago, IL","Denver, CO",3,895
                WN,"Chicago, IL","Reno, NV",4,
                """).toString();

        assertThat(runBoth(file)).contains("6 flights", "Denver, CO");
        assertThatThrownBy(() -> runBoth(file)).hasMessageContaining("already exists");
    }

    @Test
    @EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
    void answersOnTheRealFile() {
        assertThat(runBoth(System.getProperty("holdall.data") + "/flights/ontime-assembled.csv.gz"))
                .contains("192000 flights")
                .containsPattern("(?s)AA\\W+1609.*B6\\W+408.*NK\\W+57\\.325.*UA\\W+-23\\.466.*Honolulu, HI\\W+4244");
    }
}
