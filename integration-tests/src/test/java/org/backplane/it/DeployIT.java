package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code --deploy}, and {@code backplane shell}. */
@Execution(ExecutionMode.CONCURRENT)
class DeployIT {
    private Path folder;

    @BeforeEach
    void makeAFolder(@TempDir Path parent) throws IOException {
        folder = Files.createDirectory(parent.resolve("one, two"));
    }

    @Test
    void filesComeChangeAndGoAndBadOnesChangeNothing() throws IOException {
        Path jar = Files.write(folder.resolve("dropped.jar"), bundle(1));
        Path watch = Files.writeString(folder.resolve("watch.cfg"), "\uFEFFword =\u00A0grün \r\n");
        Path mpi = folder.resolve("org.backplane.mpi.cfg");
        try (Running job = watch(Job.of("watch").mpi(Installation.OPEN_MPI_4))) {
            awaitBoth(job, "grün openmpi [1.0.0]");
            assertThat(job.out().lines()).as("the first contents came first").hasSize(2);

            Files.write(jar, Arrays.copyOf(bundle(2), 150));
            Files.writeString(mpi, "providr = mpich\n");
            Files.writeString(watch, "word = wide", StandardCharsets.UTF_16);
            job.await("three complaints", () -> job.err().lines().count() == 3);
            Files.writeString(watch, "word = blue");
            awaitBoth(job, "blue openmpi [1.0.0]");

            Files.write(jar, bundle(2));
            awaitBoth(job, "blue openmpi [2.0.0]");
            Files.delete(jar);
            Files.writeString(watch, "word = red");
            Files.writeString(mpi, "\uFEFF# Why not?\r\n  Provider : mpich  \r\n");
            awaitBoth(job, "red mpich []");
            Files.writeString(watch, "word = end");

            assertThat(job.finish().assertStatus(0).err())
                    .hasLineCount(4)
                    .containsOnlyOnce("backplane: " + jar + " is ignored: it is not a whole jar")
                    .containsOnlyOnce("backplane: " + watch + " is ignored: it is not in UTF-8")
                    .containsOnlyOnce("backplane: " + mpi + " is ignored: it has the unknown key 'providr'")
                    .containsOnlyOnce("backplane: switched from openmpi to mpich");
        }
        assertThat(folder.toFile().list()).containsOnly("watch.cfg", "org.backplane.mpi.cfg");
        assertThat(watch).hasContent("word = end");
    }

    @Test
    void embeddedRanksWatchToo() throws IOException {
        Path watch = Files.writeString(folder.resolve("watch.cfg"), "word = first");
        Files.write(
                folder.resolve("needy.jar"),
                jar("Bundle-SymbolicName: dropped\nBundle-Version: 3\nImport-Package: com.acme\n"));
        Files.write(folder.resolve("hopeless.jar"), jar("Bundle-SymbolicName: hopeless\nImport-Package: com.none\n"));
        try (Running job = watch(Job.of("watch").options("--mpi", "local"))) {
            awaitBoth(job, "first local []");
            // A bundle that someone uninstalls while it waits must not hold up those that come later.
            Files.writeString(watch, "word = hopeless");
            awaitBoth(job, "hopeless local []");
            Files.write(folder.resolve("dropped.jar"), bundle(1));
            awaitBoth(job, "hopeless local [1.0.0]");
            Files.write(folder.resolve("acme.jar"), jar("Bundle-SymbolicName: acme\nExport-Package: com.acme\n"));
            awaitBoth(job, "hopeless local [3.0.0, 1.0.0]");
            Files.writeString(watch, "word = end");

            assertThat(job.finish().assertStatus(0).err())
                    .hasLineCount(2)
                    .contains("needy.jar cannot start", "hopeless.jar cannot start");
        }
    }

    @Test
    void aMissingFolderIsRefused() {
        Job.of("watch").options("--deploy", "absent").run().assertOneMessage(2, "--deploy takes a folder");
    }

    @Test
    void theShellListsAndPrefers() throws IOException {
        Path mpi = Files.writeString(folder.resolve("org.backplane.mpi.cfg"), "provider = openmpi\n");
        String session = """
                providers
                devices
                mpi = (service (servicereference org.backplane.mpi.Mpi))
                echo first (prefer)
                echo then (prefer local)
                prefer nonesuch
                (($mpi world) duplicate) setName rows
                stream = ((service (servicereference org.backplane.gpu.Device)) stream)
                handles
                echo count ((handles) size)
                """;

        Outcome shell = Command.backplane("shell", "--gpu", "opencl", "--deploy", folder)
                .input(session)
                .run()
                .assertStatus(0);

        assertThat(shell.out())
                .contains("mpi openmpi  available: ", "gpu opencl   available: ", "first openmpi", "then local")
                .containsPattern("opencl +0 .* MiB")
                .contains("there is no MPI provider 'nonesuch'; give one of: abi, local, mpich, openmpi")
                .containsPattern("gogo\\S* +1  communicator 'rows'")
                .containsPattern("gogo\\S* +1  stream on opencl device 0")
                .contains("count 2");
        assertThat(mpi).hasContent("provider = openmpi");
    }

    private Running watch(Job job) {
        return job.ranks(2).options("--deploy", folder).command().start();
    }

    private static void awaitBoth(Running job, String line) {
        job.await(line, () -> job.out().lines().filter(line::equals).count() == 2);
    }

    private static byte[] bundle(int version) throws IOException {
        return jar("Bundle-SymbolicName: dropped\nBundle-Version: " + version + "\n");
    }

    private static byte[] jar(String headers) throws IOException {
        byte[] manifest =
                ("Manifest-Version: 1.0\nBundle-ManifestVersion: 2\n" + headers).getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new JarOutputStream(bytes, new Manifest(new ByteArrayInputStream(manifest))).close();
        return bytes.toByteArray();
    }
}
