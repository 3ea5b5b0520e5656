package dev.holdall;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.holdall.io.BadRecord;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackagesTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.holdall");

    /** The table in docs/architecture.md, from its last row to its first. */
    private static final List<String> LOWEST_FIRST = Stream.of(
                    ".function",
                    ".internal.messages",
                    ".engine",
                    ".spi",
                    ".internal.plan",
                    ".internal.types",
                    ".internal.bytes",
                    ".internal.convert",
                    ".internal.keys",
                    ".internal.codec",
                    ".internal.spill",
                    ".internal.shuffle",
                    ".internal.sort",
                    ".internal.join",
                    ".internal.pass",
                    ".internal.metrics",
                    ".internal.scheduler",
                    ".local",
                    ".internal.folds",
                    ".internal.fusion",
                    ".internal.combine",
                    ".internal.sources",
                    "",
                    ".spi.storage",
                    ".internal.compression",
                    ".internal.regex",
                    ".internal.files",
                    ".internal.checkpoint",
                    ".spi.format",
                    ".internal.write",
                    ".io",
                    ".table",
                    ".internal.table",
                    ".internal.csv.scan",
                    ".internal.csv.header",
                    ".internal.csv.rows",
                    ".internal.csv.table",
                    ".internal.csv.write",
                    ".csv",
                    ".internal.text",
                    ".internal.accesslog",
                    ".internal.logs",
                    ".text")
            .map(name -> "dev.holdall" + name)
            .toList();

    /** An import upwards: {@code Bag.parse} gives a {@code BadRecord}, which users import from {@code io}. */
    private static final DescribedPredicate<JavaClass> PARSE = belongToAnyOf(Bag.class, Parsing.class);

    @Test
    void everyPackageHasAPlace() {
        assertThat(MAIN.stream().map(JavaClass::getPackageName).distinct())
                .containsExactlyInAnyOrderElementsOf(LOWEST_FIRST);
    }

    @Test
    void packagesImportDownwardsOnly() {
        List<String> upwards = MAIN.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> place(use.getTargetClass()) > place(use.getOriginClass()))
                .filter(use -> !(PARSE.test(use.getOriginClass())
                        && use.getTargetClass().isEquivalentTo(BadRecord.class)))
                // Pair itself imports nothing.
                .filter(use -> !(use.getOriginClass().getPackageName().endsWith(".codec")
                        && use.getTargetClass().isEquivalentTo(Pair.class)))
                .map(Dependency::getDescription)
                .toList();

        assertThat(upwards).isEmpty();
    }

    /** A library's class has -1, and so lies below all. */
    private static int place(JavaClass type) {
        return LOWEST_FIRST.indexOf(type.getPackageName());
    }
}
