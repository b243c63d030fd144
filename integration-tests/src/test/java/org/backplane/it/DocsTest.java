package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The docs quote their code from sources that are compiled and run, and link only to files that exist. */
class DocsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern JAVA_BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final Pattern LINK = Pattern.compile("(?:]\\(|src=\")(?!https?:|#)([^)\"#]+)");

    private static final Pattern PROMISES = Pattern.compile("\\| Tests \\|\n.*\n((?:\\|.*\n)+)");

    /** From a test's annotation to its name, with no blank line between. */
    private static final String TEST = "@(?:Case|\\w*Test\\w*)\\b.*\n(?:.+\n)*?    \\w[\\w<> ]* ";

    @TestFactory
    Stream<DynamicTest> javaBlocksStandInTheSources() throws IOException {
        List<String> sources =
                files(".java").stream().map(file -> flush(read(file))).toList();
        return files(".md").stream()
                .flatMap(page -> JAVA_BLOCK.matcher(read(page)).results().map(block -> {
                    String code = flush(block.group(1));
                    return dynamicTest(
                            ROOT.relativize(page) + ": "
                                    + code.lines().findFirst().orElse(""),
                            () -> assertThat(sources.stream().anyMatch(source -> source.contains(code)))
                                    .as("a source file has these lines:%n%s", code)
                                    .isTrue());
                }));
    }

    @TestFactory
    Stream<DynamicTest> linksLeadToFiles() throws IOException {
        return files(".md").stream()
                .flatMap(page -> LINK.matcher(read(page))
                        .results()
                        .map(link -> dynamicTest(
                                ROOT.relativize(page) + ": " + link.group(1),
                                () -> assertThat(page.resolveSibling(link.group(1)))
                                        .exists())));
    }

    /** In a table of promises the last cell names tests, as {@code Class.method} or as a suite's {@code topic.case}. */
    @TestFactory
    Stream<DynamicTest> promisesNameTestsThatExist() throws IOException {
        List<Path> sources = files(".java");
        assertThat(exists("DocsTest.files", sources))
                .as("a method that is no test")
                .isFalse();
        List<String> rows = PROMISES.matcher(read(ROOT.resolve("docs/reliability.md")))
                .results()
                .flatMap(table -> table.group(1).lines())
                .toList();
        assertThat(rows).isNotEmpty();
        return rows.stream()
                .map(row -> dynamicTest(
                        row,
                        () -> assertThat(row.substring(row.lastIndexOf(" | "))
                                        .replaceAll("[ |`]", "")
                                        .split(","))
                                .allMatch(name -> exists(name, sources))));
    }

    private static boolean exists(String test, List<Path> sources) {
        String[] parts = test.split("\\.", 2);
        String file = Character.isUpperCase(test.charAt(0)) ? parts[0] + ".java" : parts[0] + "Cases.java";
        Pattern method = Pattern.compile(TEST + (parts.length == 1 ? "\\w+" : parts[1]) + "\\(");
        return sources.stream()
                .filter(source -> source.getFileName().toString().equalsIgnoreCase(file))
                .anyMatch(source -> method.matcher(read(source)).find());
    }

    private static List<Path> files(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(ROOT)) {
            return all.filter(file -> file.toString().endsWith(ending))
                    .filter(file -> !ROOT.relativize(file).toString().contains("target/"))
                    .toList();
        }
    }

    private static String flush(String code) {
        return code.lines().map(String::strip).collect(Collectors.joining("\n"));
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
