package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A program in a {@code .java} file, which may use other source files of its tree. */
final class SourceFile extends SimpleJavaFileObject {
    private final JavaCompiler compiler = Objects.requireNonNull(ToolProvider.getSystemJavaCompiler());
    private final Path file;
    private final List<Path> classPath;
    private final String text;

    SourceFile(Path file, List<Path> classPath) throws IOException {
        super(file.toUri(), Kind.SOURCE);
        this.file = file;
        this.classPath = classPath;
        try {
            text = TextFile.read(file, CodingErrorAction.REPORT);
        } catch (CharacterCodingException e) {
            throw Problem.cannotRun(file + " is not text in UTF-8. Save it in that encoding.");
        }
    }

    /** Returns the name of the main class. */
    String compile(Adapter api, Path classes) throws IOException {
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            CompilationUnitTree unit = ((JavacTask)
                            compiler.getTask(Writer.nullWriter(), files, null, null, null, List.of(this)))
                    .parse()
                    .iterator()
                    .next();
            String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
            Optional<String> errors = errors(api, prefix, classes);
            if (errors.isPresent()) {
                boolean fitsOther = !api.other().jar().isEmpty()
                        && errors(api.other(), prefix, classes).isEmpty();
                throw Problem.cannotRun(file.getFileName() + " does not compile.\n" + errors.get()
                        + (fitsOther ? api.other().advice() : ""));
            }
            return prefix + mainClass(unit);
        }
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** As with {@code java Hello.java}, a public class need not have the file's name. */
    @Override
    public boolean isNameCompatible(String simpleName, JavaFileObject.Kind kind) {
        return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }

    private Optional<String> errors(Adapter api, String prefix, Path classes) throws IOException {
        List<Path> visible = new ArrayList<>(api.jar());
        visible.addAll(classPath);
        visible.addAll(Home.libraries());
        List<String> options = new ArrayList<>(List.of("-g", "-proc:none", "-nowarn", "-Xlint:none"));
        options.addAll(List.of("-d", classes.toString(), "-cp", ClassPath.join(visible)));
        options.addAll(List.of("-sourcepath", root(prefix).toString()));
        StringWriter report = new StringWriter();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
            return compiler.getTask(report, files, null, options, null, List.of(this))
                            .call()
                    ? Optional.empty()
                    : Optional.of(report.toString());
        }
    }

    /** The folder above those of the file's package, if it lies in such. */
    private Path root(String prefix) {
        Path folder = file.resolveSibling("").normalize();
        return !prefix.isEmpty() && folder.endsWith(prefix.replace('.', '/'))
                ? folder.resolve(prefix.replaceAll("[^.]+\\.", "../")).normalize()
                : folder;
    }

    /** The class with the file's name if it has a {@code main}, else the first that has one, else the first. */
    private String mainClass(CompilationUnitTree unit) {
        return unit.getTypeDecls().stream()
                .filter(ClassTree.class::isInstance)
                .map(ClassTree.class::cast)
                .min(Comparator.comparing((ClassTree type) -> !hasMain(type))
                        .thenComparing(type -> !file.endsWith(type.getSimpleName() + ".java")))
                .orElseThrow(() -> Problem.wrongCall(file + " declares no class."))
                .getSimpleName()
                .toString();
    }

    private static boolean hasMain(ClassTree type) {
        return type.getMembers().stream()
                .anyMatch(member ->
                        member instanceof MethodTree method && method.getName().contentEquals("main"));
    }
}
