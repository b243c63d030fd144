package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The archive of classes that speeds up a start is made unasked, and is never in the way. */
@Execution(ExecutionMode.CONCURRENT)
class ClassArchiveIT {
    @TempDir
    Path folder;

    @Test
    void ranksLoadBundlesFromItOnBothJavas() throws IOException {
        for (Jdk jdk : new Jdk[] {Jdk.current(), Jdk.oldest()}) {
            Path log = folder.resolve("classes" + jdk.feature());
            Job.of("count-ranks")
                    .on(jdk)
                    .jvmOption("-Xlog:class+load:file=" + log)
                    .run()
                    .assertSuccess();

            assertThat(Files.readAllLines(log))
                    .filteredOn(line -> line.contains(" org.backplane.mpi.core.MpiServices source"))
                    .singleElement()
                    .asString()
                    .contains("shared objects file");
        }
    }

    @Test
    void callersAtOnceLeaveOneAndAChangedJarReplacesIt() throws IOException {
        Path home = folder.resolve("a home");
        FileUtils.copyDirectory(Checkout.DISTRIBUTION.toFile(), home.toFile());
        Path cache = folder.resolve("a cache");
        File archives = cache.resolve("backplane/classes").toFile();

        help(home, cache)
                .under("bash", "-c", "\"$@\" & \"$@\" && wait $!", "bash")
                .run()
                .assertSuccess();
        assertThat(archives.listFiles()).hasSize(1);
        File first = archives.listFiles()[0];
        assertThat(first).isNotEmpty();

        Files.setLastModifiedTime(home.resolve("lib/launcher.jar"), FileTime.fromMillis(0));
        help(home, cache).run().assertSuccess();
        assertThat(archives.listFiles()).hasSize(1).doesNotContain(first);
    }

    @Test
    void aCacheThatCannotBeWrittenIsDoneWithout() throws IOException {
        help(Checkout.DISTRIBUTION, Files.createFile(folder.resolve("no folder")))
                .run()
                .assertSuccess();
    }

    @Test
    void optionsThatDoNotFitItAreSilent() {
        Job.of("count-ranks")
                .options("--mpi", "local")
                .jvmOption("-XX:ObjectAlignmentInBytes=16")
                .run()
                .assertSuccess();
    }

    private static Command help(Path home, Path cache) {
        return Command.of("bash", home.resolve("bin/backplane"), "--help")
                .environment("XDG_CACHE_HOME", cache.toString());
    }
}
