package dev.firn.ops;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A module uses only those before it. */
    private static final List<String> MODULES = List.of(
            "columnar",
            "functions",
            "sql",
            "engine",
            "metadata",
            "compactor",
            "reclusterer",
            "warehouse",
            "services",
            "gateway",
            "server",
            "ops");

    private static final Pattern TEST_OUTPUT = Pattern.compile(".*/test(-classes)?/dev/firn/.*");
    private static final JavaClasses FIRN = new ClassFileImporter()
            .withImportOption(location -> !location.matches(TEST_OUTPUT))
            .importPackages("dev.firn");

    @Test
    void modulesUseOnlyThoseBeforeThem() {
        for (int module = 0; module < MODULES.size(); module++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(module, module + 1))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(module + 1, MODULES.size()))
                    .check(FIRN);
        }
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.firn.(**)").should().beFreeOfCycles().check(FIRN);
    }

    @Test
    void theCoreKnowsNothingOfActors() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(0, MODULES.indexOf("metadata")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.pekko..")
                .check(FIRN);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(FIRN.stream()
                        .filter(type -> !type.getPackage().isAnnotatedWith(NullMarked.class))
                        .map(type -> type.getPackageName())
                        .distinct()
                        // ANTLR writes this one.
                        .filter(name -> !name.equals("dev.firn.sql.grammar")))
                .isEmpty();
    }

    private static String[] packages(int fromModule, int toModule) {
        return MODULES.subList(fromModule, toModule).stream()
                .map(module -> "dev.firn." + module + "..")
                .toArray(String[]::new);
    }
}
