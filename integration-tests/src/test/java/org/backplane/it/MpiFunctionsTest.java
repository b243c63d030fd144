package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Member;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.memory.Span;
import org.backplane.mpi.Mpi;
import org.junit.jupiter.api.Test;

/** {@code docs/mpi-functions.md} agrees with the vendors' headers on its left, and with the API on its right. */
class MpiFunctionsTest {
    private static final Pattern CODE = Pattern.compile("`([^`]+)`");

    /** A name that follows its result's type, and comes before a parameter list. */
    private static final Pattern PROTOTYPE = Pattern.compile("\\w(?<!typedef)\\s+(MPI_[A-Z][a-z0-9_]+)\\s*\\(");

    private final List<String[]> rows;

    MpiFunctionsTest() throws IOException {
        rows = Files.readAllLines(Checkout.ROOT.resolve("docs/mpi-functions.md")).stream()
                .filter(line -> line.startsWith("| `"))
                .map(line -> line.substring(1).split("\\|", -1))
                .toList();
    }

    @Test
    void eachDeclaredFunctionIsNamedOnceAndNoOther() {
        Set<String> declared = new TreeSet<>(declaredBy("mpicc.openmpi"));
        declared.addAll(declaredBy("mpicc.mpich"));
        List<Pattern> named = rows.stream()
                .flatMap(row -> code(row[0]))
                .map(name -> Pattern.compile(name.replace("*", ".*") + "(_c)?"))
                .toList();

        assertThat(declared)
                .as("functions that the page does not name exactly once")
                .filteredOn(function -> named.stream()
                                .filter(name -> name.matcher(function).matches())
                                .count()
                        != 1)
                .isEmpty();
        assertThat(named)
                .as("names that no header declares")
                .filteredOn(name -> declared.stream().noneMatch(name.asMatchPredicate()))
                .isEmpty();
    }

    @Test
    void eachNamedTypeAndMemberExists() {
        assertThat(rows)
                .isNotEmpty()
                .allSatisfy(row -> assertThat(unknown(row[1])).as(row[1]).isEmpty());
    }

    @Test
    void aWrongNameIsFound() {
        assertThat(unknown("`size`, `Group.size`, `rank`, `Groups`, `Op.SUM`, `Op.SUMS`"))
                .containsExactly("size", "rank", "Groups", "Op.SUMS");
    }

    /** The names in a cell that the API lacks. One that starts with no type belongs to the last type before it. */
    private static List<String> unknown(String cell) {
        List<String> unknown = new ArrayList<>();
        Class<?> owner = Void.class;
        for (String name : code(cell).toList()) {
            Optional<Class<?>> whole = type(name);
            int dot = name.lastIndexOf('.');
            owner = whole.orElse(dot < 0 ? owner : type(name.substring(0, dot)).orElse(Void.class));
            if (whole.isEmpty()
                    && Stream.<Member>concat(Stream.of(owner.getMethods()), Stream.of(owner.getFields()))
                            .noneMatch(member -> member.getName().equals(name.substring(dot + 1)))) {
                unknown.add(name);
            }
        }
        return unknown;
    }

    private static Optional<Class<?>> type(String name) {
        return Stream.of(Mpi.class, Span.class)
                .<Class<?>>map(
                        api -> Class.forName(api.getModule(), api.getPackageName() + "." + name.replace('.', '$')))
                .filter(found -> found != null)
                .findFirst();
    }

    private static Stream<String> code(String cell) {
        return CODE.matcher(cell).results().map(found -> found.group(1));
    }

    private static List<String> declaredBy(String compiler) {
        String header = Command.of(Prerequisite.program(compiler), "-E", "-x", "c", "-")
                .input("#include <mpi.h>\n")
                .run()
                .assertStatus(0)
                .out();
        return PROTOTYPE.matcher(header).results().map(found -> found.group(1)).toList();
    }
}
