package org.backplane.it.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.backplane.it.Checkout;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Dependencies point one way, toward the APIs. Every module that has been built is checked, and must have a row. */
class ArchitectureIT {
    private static final String APIS = "\\w+\\.api";

    /** For each pattern of module names, the pattern of those that it may use. The first row that matches applies. */
    private static final List<Map.Entry<String, String>> MAY_USE = List.of(
            Map.entry("(diagnosis|ffi|memory)\\.api", ""),
            Map.entry("(mpi|gpu)\\.api", "memory.api"),
            Map.entry("ffi.core", "(ffi|diagnosis).api"),
            Map.entry("ffi.provider.*", "(ffi|diagnosis).api|ffi.core"),
            Map.entry("memory.host", "(memory|ffi).api"),
            Map.entry("mpi.(core|workers)", "(mpi|memory|diagnosis).api"),
            Map.entry("launcher.api", "(mpi|memory).api"),
            Map.entry("mpi.compat.*", "(mpi|memory|launcher).api|mpi.compat.common"),
            Map.entry("mpi.libmpi", "(mpi|memory|ffi|diagnosis).api|memory.host"),
            Map.entry("mpi.junit", "(mpi|memory).api|mpi.core|mpi.provider.local"),
            Map.entry("mpi.provider.local", "(mpi|memory|diagnosis).api"),
            Map.entry("mpi.provider.*", "(mpi|memory|ffi|diagnosis).api|memory.host|mpi.libmpi"),
            Map.entry("gpu.core", "(gpu|memory|ffi|diagnosis).api|memory.host"),
            Map.entry("gpu.provider.*", "(gpu|memory|ffi|diagnosis).api|memory.host"),
            Map.entry("launcher|deploy|shell|rcp|examples|benchmarks|distribution|integration-tests", APIS));

    private static final Map<String, JavaClasses> MODULES = new HashMap<>();
    private static final Map<String, Set<String>> OWNERS = new HashMap<>();

    @BeforeAll
    static void importModules() throws IOException {
        try (Stream<Path> folders = Files.list(Checkout.ROOT)) {
            folders.filter(folder ->
                            Files.exists(folder.resolve("pom.xml")) && Files.exists(folder.resolve("target/classes")))
                    .forEach(folder -> MODULES.put(
                            folder.getFileName().toString(),
                            new ClassFileImporter().importPath(folder.resolve("target/classes"))));
        }
        MODULES.forEach((module, classes) -> classes.forEach(type ->
                OWNERS.computeIfAbsent(type.getName(), name -> new HashSet<>()).add(module)));
        assertThat(MODULES).containsKeys("memory.api", "mpi.api", "mpi.core", "mpi.libmpi", "integration-tests");
    }

    @TestFactory
    Stream<DynamicTest> modulesUseOnlyWhatTheirRowAllows() {
        return MODULES.keySet().stream()
                .sorted()
                .map(module -> DynamicTest.dynamicTest(module, () -> {
                    String allowed = MAY_USE.stream()
                            .filter(row -> module.matches(row.getKey()))
                            .findFirst()
                            .orElseThrow(() -> new AssertionError(module + " has no row in MAY_USE; add one"))
                            .getValue();
                    assertThat(strayDependencies(module, allowed))
                            .as("uses by " + module + " outside " + allowed)
                            .isEmpty();
                }));
    }

    @Test
    void aDependencyOutsideARowIsFound() {
        assertThat(strayDependencies("mpi.core", "memory.api")).anyMatch(use -> use.contains("org.backplane.mpi.Mpi"));
    }

    @Test
    void onlyTheFfmProviderUsesJavaLangForeign() {
        MODULES.forEach((module, classes) -> {
            if (!module.equals("ffi.provider.ffm")) {
                noClasses()
                        .should()
                        .dependOnClassesThat()
                        .resideInAPackage("java.lang.foreign..")
                        .allowEmptyShould(true)
                        .check(classes);
            }
        });
    }

    /** The collector would free handles in another order on each rank. Checkstyle forbids finalizers. */
    @Test
    void noCleanerCallsMpi() {
        MODULES.forEach((module, classes) -> {
            if (module.startsWith("mpi.")) {
                noClasses()
                        .should()
                        .dependOnClassesThat()
                        .belongToAnyOf(Cleaner.class, PhantomReference.class)
                        .check(classes);
            }
        });
    }

    @Test
    void conformanceCasesUseNoProviderInterface() {
        noClasses()
                .that()
                .resideInAPackage("org.backplane.conformance..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.backplane..spi", "org.backplane.ffi..")
                .check(MODULES.get("integration-tests"));
    }

    @Test
    void theCaseRunnerUsesTheJdkAlone() {
        noClasses()
                .that()
                .resideInAPackage("org.backplane.conformance")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages("java..", "org.jspecify..", "org.backplane.conformance")
                .check(MODULES.get("integration-tests"));
    }

    private static List<String> strayDependencies(String module, String allowed) {
        return MODULES.get(module).stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(dependency ->
                        !mayUse(module, allowed, dependency.getTargetClass().getBaseComponentType()))
                .map(Dependency::getDescription)
                .toList();
    }

    /** A class has several owners if bundles embed it. */
    private static boolean mayUse(String module, String allowed, JavaClass target) {
        return OWNERS.getOrDefault(target.getName(), Set.of(module)).stream()
                .anyMatch(owner -> owner.equals(module) || owner.matches(allowed));
    }
}
