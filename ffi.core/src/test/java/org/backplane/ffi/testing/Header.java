package org.backplane.ffi.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.backplane.ffi.Handle;

/**
 * Asks the C compiler what a vendor's headers declare. Each question compiles one program, so ask for many things at
 * once. A program that does not compile is an {@link AssertionError} with the compiler's words.
 *
 * <pre>{@code
 * Header header = Header.of(List.of(include), "mpi.h").with("-DOMPI_SKIP_MPICXX");
 * assertThat(header.mismatches(MpiFunctions.class, 8)).isEmpty();
 * Map<String, Long> values = header.values(List.of("MPI_ANY_TAG", "offsetof(MPI_Status, MPI_TAG)"));
 * }</pre>
 *
 * @param options further words for the compiler, which may name libraries to link
 */
public record Header(List<Path> includeFolders, List<String> headers, List<String> options) {
    private static final String UNDECLARED = "undeclared";

    /** Spells a C prototype in Java's types. A pointer or an enumeration is the integer of its width. */
    private static final String SPELLING = """
            #include <cstdio>
            #include <type_traits>
            namespace probe {
            struct Undeclared;
            template <class T> const char *type() {
                if constexpr (std::is_void_v<T>) return "void";
                else if constexpr (std::is_same_v<T, float>) return "float";
                else if constexpr (std::is_same_v<T, double>) return "double";
                else if constexpr (!std::is_integral_v<T> && !std::is_enum_v<T> && !std::is_pointer_v<T>)
                    return "aggregate";
                else return sizeof(T) == 1 ? "byte" : sizeof(T) == 2 ? "short" : sizeof(T) == 4 ? "int"
                    : sizeof(T) == 8 ? "long" : "wide";
            }
            template <class R, class... P> void spell(R (*)(P...)) {
                const char *separator = "";
                printf("%s(", type<R>());
                ((printf("%s%s", separator, type<P>()), separator = ", "), ...);
                puts(")");
            }
            template <class R, class... P> void spell(R (*)(P..., ...)) { puts("variadic"); }
            void spell(Undeclared *) { puts("undeclared"); }
            void spell(...) { puts("no function"); }
            }
            namespace fallback {}
            using namespace fallback;
            """;

    /** Headers, named as in an {@code #include}, that lie in the given folders or in the system's. */
    public static Header of(List<Path> includeFolders, String... headers) {
        return new Header(List.copyOf(includeFolders), List.of(headers), List.of());
    }

    /** Adds options, such as {@code -DCL_TARGET_OPENCL_VERSION=300}. */
    public Header with(String... more) {
        return new Header(
                includeFolders,
                headers,
                Stream.concat(options.stream(), Stream.of(more)).toList());
    }

    /** One line for each abstract method that differs from the function of its name, or has no such function. */
    public List<String> mismatches(Class<?> functions, int handleBytes) {
        return mismatches(functions, handleBytes, Set.of());
    }

    /**
     * As {@link #mismatches(Class, int)}. A macro does not count as a function, since a binding cannot call it.
     *
     * @param optional the functions that this version of the headers may lack
     */
    public List<String> mismatches(Class<?> functions, int handleBytes, Set<String> optional) {
        List<Method> methods = Stream.of(functions.getMethods())
                .filter(method -> Modifier.isAbstract(method.getModifiers()))
                .sorted(Comparator.comparing(Method::getName))
                .toList();
        if (methods.isEmpty()) {
            throw new IllegalArgumentException(functions + " declares no function");
        }
        List<String> names = methods.stream().map(Method::getName).toList();
        // The lookup of ::name turns to a used namespace only if the global one lacks the name.
        String source = SPELLING
                + each(names, "#undef %1$s\nnamespace fallback { extern probe::Undeclared %1$s; }\n")
                + "int main() {\n"
                + each(names, "probe::spell(static_cast<decltype(&::%s)>(nullptr));\n")
                + "}\n";
        List<String> prototypes = run(List.of("g++", "-std=c++17", "-x", "c++"), source);
        List<String> mismatches = new ArrayList<>();
        for (int i = 0; i < methods.size(); i++) {
            String inJava = spell(methods.get(i), handleBytes);
            String inC = prototypes.get(i);
            if (!inJava.equals(inC) && !(inC.equals(UNDECLARED) && optional.contains(names.get(i)))) {
                mismatches.add(names.get(i) + " is " + inJava + " in Java, but " + inC + " in C");
            }
        }
        return mismatches;
    }

    /** The value of each C expression, which is an integer or a pointer, in the order given. */
    public Map<String, Long> values(Collection<String> expressions) {
        String source = "#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n"
                + each(expressions, "printf(\"%%lld\\n\", (long long) (%s));\n")
                + "}\n";
        var lines = run(List.of("gcc", "-x", "c"), source).iterator();
        Map<String, Long> values = new LinkedHashMap<>();
        expressions.forEach(expression -> values.put(expression, Long.parseLong(lines.next())));
        return values;
    }

    private static String spell(Method method, int handleBytes) {
        return spell(method, method.getReturnType(), handleBytes)
                + Stream.of(method.getParameters())
                        .map(parameter -> spell(parameter, parameter.getType(), handleBytes))
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    private static String spell(AnnotatedElement element, Class<?> type, int handleBytes) {
        return element.isAnnotationPresent(Handle.class) && handleBytes == Integer.BYTES ? "int" : type.getName();
    }

    private static String each(Collection<String> items, String format) {
        return items.stream().map(format::formatted).collect(Collectors.joining());
    }

    private List<String> run(List<String> compiler, String body) {
        try {
            Path folder = Files.createTempDirectory("backplane-header");
            Path source = folder.resolve("source");
            Path program = folder.resolve("program");
            try {
                Files.writeString(source, each(headers, "#include <%s>\n") + body);
                List<String> words = new ArrayList<>(compiler);
                words.addAll(List.of("-w", "-o", program.toString(), source.toString(), "-x", "none"));
                includeFolders.forEach(include -> words.add("-I" + include));
                words.addAll(options);
                Command.outputOf(words);
                return Command.outputOf(List.of(program.toString())).lines().toList();
            } finally {
                for (Path file : List.of(program, source, folder)) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
