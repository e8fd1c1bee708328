package io.dlproxy.tck;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.dlproxy");

    @Test
    void dependenciesPointOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("catalog")
                .definedBy("io.dlproxy.catalog..")
                .layer("rewriter")
                .definedBy("io.dlproxy.rewriter..")
                .layer("runtime")
                .definedBy("io.dlproxy.runtime..")
                .layer("driver")
                .definedBy("io.dlproxy", "io.dlproxy.driver..")
                .layer("agent")
                .definedBy("io.dlproxy.agent..")
                .layer("cli")
                .definedBy("io.dlproxy.cli..")
                .whereLayer("catalog")
                .mayNotAccessAnyLayer()
                .whereLayer("rewriter")
                .mayOnlyAccessLayers("catalog")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("catalog", "rewriter")
                .whereLayer("driver")
                .mayOnlyAccessLayers("catalog", "rewriter", "runtime")
                .whereLayer("agent")
                .mayNotBeAccessedByAnyLayer()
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
    void onlyTheAlgebraAndItsPrinterCallCalcite() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..rewriter.algebra", "..rewriter.print")
                .should()
                .accessClassesThat()
                .resideInAPackage("org.apache.calcite..")
                .check(CLASSES);
    }
}
