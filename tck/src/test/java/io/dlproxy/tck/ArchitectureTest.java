package io.dlproxy.tck;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.sql.DriverManager;
import java.sql.Wrapper;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.dlproxy");

    /** Maven orders the modules. These are the layers inside them. */
    @Test
    void dependenciesPointOneWay() {
        forbid("catalog", "table yaml", "bound");
        forbid("rewriter", "lexer algebra print", "dialect value");
        forbid("rewriter", "lexer algebra print dialect value", "scan usage plan pattern rule");
        forbid("rewriter", "lexer algebra print dialect value plan", "load procedure");
        forbid("runtime", "connect execute transfer load", "session statement");
    }

    private static void forbid(String module, String lower, String upper) {
        for (String layer : packages(module, lower)) {
            noClasses()
                    .that()
                    .resideInAPackage(layer)
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(module, upper))
                    .check(CLASSES);
        }
    }

    private static String[] packages(String module, String names) {
        return Stream.of(names.split(" "))
                .map(name -> "io.dlproxy." + module + "." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void noPatternKnowsTheStatementsFiltersOrColumns() {
        forbid("rewriter", "pattern plan", "scan usage rule");
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theCatalogAndTheRewriterUseNoConnection() {
        noClasses()
                .that()
                .resideInAnyPackage("io.dlproxy.catalog..", "io.dlproxy.rewriter..")
                .should()
                .dependOnClassesThat(assignableTo(Wrapper.class)
                        .or(assignableTo(DriverManager.class))
                        .as("reach a database through JDBC"))
                .check(CLASSES);
    }

    @Test
    void onlyAnEnginesOwnPackageKnowsIt() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..rewriter.dialect.*..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..rewriter.dialect.*..")
                .check(CLASSES);
        slices().matching("..rewriter.dialect.(*)..")
                .should()
                .notDependOnEachOther()
                .check(CLASSES);
    }

    @Test
    void onlyTheAlgebraItsRulesAndItsPrinterCallCalcite() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages("rewriter", "algebra rule print"))
                .and()
                .doNotBelongToAnyOf(io.dlproxy.rewriter.pattern.PatternMacro.class)
                .should()
                .accessClassesThat()
                .resideInAPackage("org.apache.calcite..")
                .check(CLASSES);
    }
}
