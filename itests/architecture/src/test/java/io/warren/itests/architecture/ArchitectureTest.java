package io.warren.itests.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.alwaysTrue;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;

@AnalyzeClasses(packages = "io.warren")
class ArchitectureTest {
    @ArchTest
    void bundlesKnowEachOtherOnlyThroughTheApiSpiAndLibraries(JavaClasses classes) {
        slices().matching("io.warren.(*)..")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(
                        alwaysTrue(),
                        resideInAnyPackage(
                                "io.warren.api..",
                                "io.warren.spi..",
                                "io.warren.formats",
                                "io.warren.http",
                                "io.warren.tls",
                                "io.warren.transport",
                                "io.warren.ctl",
                                "io.warren.ctl.wire"))
                .check(classes);
    }

    @ArchTest
    void packagesFormNoCycles(JavaClasses classes) {
        slices().matching("io.warren.(**)").should().beFreeOfCycles().check(classes);
    }

    /** Annotations that only the build reads are allowed anywhere, as they need no framework to run. */
    @ArchTest
    void onlyComponentsUseTheOsgiFramework(JavaClasses classes) {
        DescribedPredicate<JavaClass> framework = resideInAnyPackage("org.osgi..")
                .and(DescribedPredicate.not(resideInAnyPackage("org.osgi.annotation..", "org.osgi..annotations")));
        noClasses()
                .that()
                .resideOutsideOfPackage("io.warren.server..")
                .and()
                .haveNameNotMatching(".*Component(\\$.*)?")
                .should()
                .dependOnClassesThat(framework)
                .check(classes);
    }
}
