package dev.mulligan.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mulligan.core.Sleeper;
import java.time.Clock;
import java.time.Instant;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.mulligan");

    @Test
    void coreStandsOnTheJdkAlone() {
        classes()
                .that()
                .resideInAPackage("dev.mulligan.core..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.mulligan.core..", "java..", "org.jspecify..")
                .check(CODE);
    }

    @Test
    void theAppsPackagesHaveNoCycles() {
        slices().matching("dev.mulligan.app.(*)..").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void theClockRandomnessAndSurroundingsAreHandedIn() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.mulligan.app.host", "dev.mulligan.library")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(Clock.class, "systemUTC")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .callMethod(ThreadLocalRandom.class, "current")
                .orShould()
                .callMethod(UUID.class, "randomUUID")
                .orShould()
                .callConstructor(Random.class)
                .orShould()
                .callConstructor(SplittableRandom.class)
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CODE);
    }

    @Test
    void onlyASleeperSleeps() {
        noClasses()
                .that()
                .doNotBelongToAnyOf(Sleeper.class)
                .should()
                .callMethod(Thread.class, "sleep", long.class)
                .orShould()
                .callMethod(TimeUnit.class, "sleep", long.class)
                .check(CODE);
    }
}
