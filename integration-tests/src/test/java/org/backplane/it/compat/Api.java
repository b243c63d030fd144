package org.backplane.it.compat;

import com.tngtech.archunit.core.domain.AccessTarget.CodeUnitAccessTarget;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/** The public face of one implementation of package {@code mpi}, read without running any of it. */
final class Api {
    private static final String CONSTRUCTOR = "<init>";

    private final ClassLoader loader;
    private final List<Class<?>> classes;

    /** The package is in the first jar. */
    Api(List<Path> jars) throws IOException {
        loader = new URLClassLoader(
                jars.stream().map(jar -> Uncheck.get(jar.toUri()::toURL)).toArray(URL[]::new),
                ClassLoader.getPlatformClassLoader());
        try (JarFile jar = new JarFile(jars.get(0).toFile())) {
            classes = jar.stream()
                    .map(entry -> entry.getName().replace('/', '.'))
                    .filter(name -> name.matches("(mpi|mpjbuf)\\.[\\w$]+\\.class"))
                    .<Class<?>>map(name -> load(name.replace(".class", "")))
                    .filter(type -> Modifier.isPublic(type.getModifiers()))
                    .toList();
        }
    }

    /** All that a program can compile and link against, inherited members too. Each line starts with its class. */
    Set<String> surface() {
        Set<String> lines = new TreeSet<>();
        for (Class<?> type : classes) {
            String name = type.getName();
            lines.add(name + " is a class");
            classes.stream()
                    .filter(other -> other.isAssignableFrom(type))
                    .forEach(other -> lines.add(name + " is a " + other.getName()));
            Stream.of(type.getFields())
                    .forEach(field -> lines.add(name + " has " + kind(field.getModifiers())
                            + field.getType().getTypeName() + " " + field.getName()));
            Stream.concat(Stream.of(type.getMethods()), declared(type))
                    .forEach(member -> lines.add(name + " has " + describe(member)));
        }
        return lines;
    }

    /** The methods and constructors that the public classes declare. */
    Set<String> code() {
        return classes.stream().flatMap(Api::declared).map(Api::key).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Those of {@link #code()} that the classes in a folder call. */
    Set<String> calledFrom(Path program) {
        return new ClassFileImporter()
                .importPath(program).stream()
                        .flatMap(type -> type.getCodeUnitAccessesFromSelf().stream())
                        .map(access -> access.getTarget())
                        .flatMap(target -> resolve(target, target.getOwner()).limit(1))
                        .collect(Collectors.toSet());
    }

    /** A program's own class may inherit the member. */
    private Stream<String> resolve(CodeUnitAccessTarget target, JavaClass owner) {
        if (!owner.getName().matches("(mpi|mpjbuf)\\..*")) {
            return owner.getRawSuperclass().stream()
                    .filter(parent -> !target.getName().equals(CONSTRUCTOR))
                    .flatMap(parent -> resolve(target, parent));
        }
        String signature = target.getName()
                + target.getRawParameterTypes().stream().map(JavaClass::getName).toList();
        return Stream.<Class<?>>iterate(load(owner.getName()), Objects::nonNull, Class::getSuperclass)
                .flatMap(Api::declared)
                .map(Api::key)
                .filter(key -> key.endsWith(" " + signature));
    }

    private Class<?> load(String name) {
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Of the protected members, a program can reach only those of the two classes that it is meant to extend. */
    private static Stream<Executable> declared(Class<?> type) {
        boolean extended = type.getName().startsWith("mpi.Struct") && Modifier.isAbstract(type.getModifiers());
        return Stream.<Executable>concat(
                        Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(member -> Modifier.isPublic(member.getModifiers())
                        || (extended && Modifier.isProtected(member.getModifiers())));
    }

    private static String key(Executable member) {
        return member.getDeclaringClass().getName() + " " + signature(member);
    }

    private static String signature(Executable member) {
        return (member instanceof Constructor ? CONSTRUCTOR : member.getName())
                + Stream.of(member.getParameterTypes()).map(Class::getName).toList();
    }

    /** A checked exception counts, since a program may catch it. */
    private static String describe(Executable member) {
        return kind(member.getModifiers())
                + (member instanceof Method method ? method.getReturnType().getTypeName() + " " : "")
                + signature(member)
                + Stream.of(member.getExceptionTypes())
                        .filter(thrown -> !thrown.getName().startsWith("java.")
                                && !RuntimeException.class.isAssignableFrom(thrown))
                        .map(thrown -> " throws " + thrown.getName())
                        .collect(Collectors.joining());
    }

    private static String kind(int modifiers) {
        return Modifier.isStatic(modifiers) ? "static " : "";
    }
}
