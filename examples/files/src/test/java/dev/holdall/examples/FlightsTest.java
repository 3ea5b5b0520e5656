package dev.holdall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.holdall.csv.Csv;
import dev.holdall.engine.HoldallException;
import dev.holdall.examples.Flights.Delay;
import dev.holdall.examples.Flights.Departures;
import dev.holdall.examples.Flights.Destination;
import dev.holdall.local.LocalEngine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class FlightsTest {
    private static final String ROWS = """
            "Year","Carrier","OriginCityName","DestCityName","ArrDelay","Distance",
            2015,"B6","Boston, MA","Chicago, IL",10.00,867.00,
            2015,"AA","Boston, MA","Chicago, IL",-4.00,867.00,
            2015,"B6","Boston, MA","Chicago, IL",,867.00,
            2015,"AA","Boston, MA"
            2015,"UA","New York, NY","San Francisco, CA",-20.00,2586.00,
            2015,"AA","New York, NY","San Francisco, CA",30.00,2586.00,
            2015,"UA","Chicago, IL","Honolulu, HI",2.00,4243.00,
            2015,"UA","Chicago, IL","Boston, MA",4.00,867.00,
            """;

    @TempDir
    Path folder;

    private static String run(Path file, Path out) {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Flights.run(file.toString(), out.toString(), LocalEngine.shared(), new PrintStream(printed, true, UTF_8));
        return printed.toString(UTF_8);
    }

    @Test
    void answersFromAZipWithAMalformedRow() throws IOException {
        Path zip = folder.resolve("flights.zip");
        try (ZipOutputStream entries = new ZipOutputStream(Files.newOutputStream(zip))) {
            entries.putNextEntry(new ZipEntry("On_Time.csv"));
            entries.write(ROWS.getBytes(UTF_8));
            entries.putNextEntry(new ZipEntry("readme.html"));
            entries.write("<html></html>".getBytes(UTF_8));
        }
        Path out = folder.resolve("out");

        assertThat(run(zip, out)).contains("ArrDelay", "7 flights", "Honolulu, HI");
        assertThat(out.resolve("boston-departures.csv")).hasContent("carrier,flights\nB6,2\nAA,1\n");
        assertThat(out.resolve("worst-delays.csv")).hasContent("carrier,meanArrDelay\nAA,30.0\nB6,10.0\nUA,3.0\n");
        assertThat(out.resolve("new-york-to-san-francisco.csv"))
                .hasContent("carrier,meanArrDelay\nUA,-20.0\nAA,30.0\n");
        assertThat(out.resolve("furthest-from-chicago.csv"))
                .hasContent("city,distance\n\"Honolulu, HI\",4243.0\n\"Boston, MA\",867.0\n");
    }

    @Test
    void refusesAnExistingFolder() throws IOException {
        Path file = Files.writeString(folder.resolve("flights.csv"), ROWS);
        Path out = Files.createDirectory(folder.resolve("out"));

        assertThatThrownBy(() -> run(file, out))
                .isInstanceOf(HoldallException.class)
                .hasMessageContaining("already exists");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    @EnabledIfSystemProperty(named = "holdall.data", matches = ".+")
    void answersOnTheRealFile() {
        Path out = folder.resolve("out");

        assertThat(run(Path.of(System.getProperty("holdall.data"), "flights/ontime-assembled.csv.gz"), out))
                .contains("192000 flights");
        assertThat(Csv.read(out + "/boston-departures.csv", Departures.class).take(2))
                .containsExactly(new Departures("AA", 1609), new Departures("B6", 408));
        Delay worst = Csv.read(out + "/worst-delays.csv", Delay.class).first();
        assertThat(worst.carrier()).isEqualTo("NK");
        assertThat(worst.meanArrDelay()).isCloseTo(57.3256, within(0.00005));
        Delay best =
                Csv.read(out + "/new-york-to-san-francisco.csv", Delay.class).first();
        assertThat(best.carrier()).isEqualTo("UA");
        assertThat(best.meanArrDelay()).isCloseTo(-23.4667, within(0.00005));
        assertThat(Csv.read(out + "/furthest-from-chicago.csv", Destination.class)
                        .toList())
                .hasSize(10)
                .startsWith(
                        new Destination("Honolulu, HI", 4244),
                        new Destination("Anchorage, AK", 2846),
                        new Destination("San Juan, PR", 2072));
    }
}
