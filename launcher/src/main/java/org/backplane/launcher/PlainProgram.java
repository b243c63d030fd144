package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** A program that is no bundle. A source file and a jar are each turned into a main class on a class path. */
record PlainProgram(RankPlan plan) {
    // The keys of a plan's properties.
    static final String CLASS_PATH = "org.backplane.launcher.classpath";
    static final String API = "org.backplane.launcher.api";

    static boolean isFile(String program) {
        return program.endsWith(".java") || program.endsWith(".jar");
    }

    /** The path by which ranks in any folder find a program's file. */
    static String locate(String file) {
        Path path = Path.of(file).toAbsolutePath();
        if (!Files.isRegularFile(path) || !Files.isReadable(path)) {
            throw Problem.wrongCall("there is no readable file " + path + ".");
        }
        return path.toString();
    }

    /** The same plan, with a main class in place of a file. Classes that are compiled go into the folder. */
    RankPlan unpacked(Path folder) throws IOException {
        if (!isFile(plan.program())) {
            return plan;
        }
        Path file = Path.of(locate(plan.program()));
        List<Path> classPath = new ArrayList<>(classPath());
        String main;
        if (plan.program().endsWith(".jar")) {
            main = mainClassOf(file);
            classPath.add(0, file);
        } else if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
            throw Problem.cannotRun("this Java has no compiler for " + file + ". Set JAVA_HOME to a JDK.");
        } else {
            Path classes = Files.createDirectories(folder.resolve("classes"));
            main = new SourceFile(file, classPath).compile(api(), classes);
            classPath.add(0, classes);
        }
        Map<String, String> properties = new HashMap<>(plan.properties());
        properties.put(CLASS_PATH, ClassPath.join(classPath));
        return new RankPlan(properties, plan.bundles(), main, plan.arguments());
    }

    /** Loads a main class, and runs none of its code. Empty if there is no class path, or a service has the name. */
    Optional<MainClass> mainClass(Container container, String name) throws IOException {
        if (!plan.properties().containsKey(CLASS_PATH) || new Programs(container).isDeclared(name)) {
            return Optional.empty();
        }
        return Optional.of(MainClass.load(name, new ProgramLoader(classPath(), container, api()), api()));
    }

    private List<Path> classPath() throws IOException {
        String text = plan.properties().get(CLASS_PATH);
        return text == null ? List.of() : ClassPath.parse(text);
    }

    private Adapter api() {
        String name = plan.properties().get(API);
        return name == null ? Adapter.OPENMPI : Adapter.valueOf(name.toUpperCase(Locale.ROOT));
    }

    private static String mainClassOf(Path file) {
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            return Optional.ofNullable(jar.getManifest())
                    .map(manifest -> manifest.getMainAttributes().getValue(Attributes.Name.MAIN_CLASS))
                    .orElseThrow(() -> Problem.wrongCall(file + " has no Main-Class in its manifest. Give it to -cp and"
                            + " name the class, or to --bundle and name the program."))
                    .strip();
        } catch (IOException e) {
            throw Problem.wrongCall(file + " cannot be read as a jar: " + e.getMessage());
        }
    }
}
