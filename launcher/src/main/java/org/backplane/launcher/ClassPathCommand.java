package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code backplane classpath}. */
@Command(name = "classpath", description = "Prints the class path for javac, and for starting a rank with java.")
final class ClassPathCommand implements Callable<Integer> {
    @Option(names = "--api", paramLabel = "openmpi|mpijava", description = "The API in package mpi. Default: openmpi.")
    @Nullable
    Adapter api;

    @Override
    public Integer call() throws IOException {
        List<Path> jars = new ArrayList<>(Adapter.chosen(api).jar());
        jars.addAll(Home.libraries());
        System.out.println(ClassPath.join(jars));
        return 0;
    }
}
