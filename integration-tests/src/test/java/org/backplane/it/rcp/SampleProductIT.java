package org.backplane.it.rcp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Tools.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Job;
import org.backplane.it.Outcome;
import org.backplane.it.Prerequisite;
import org.backplane.it.rcp.user.User;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Eclipse product on a virtual screen. Its screenshots are left in {@code target/screenshots}. */
class SampleProductIT {
    private static final Path PRODUCT = Checkout.ROOT.resolve("rcp.product/target/product/bin/backplane-rcp");
    private static final Path TARGET = Checkout.ROOT.resolve("integration-tests/target");

    @Test
    void aUserRunsJobsThatFailFinishAndAreCancelled(@TempDir Path folder) throws IOException {
        Path xvfb = Prerequisite.program("xvfb-run");
        Installation.OPEN_MPI_4.launcher();
        Prerequisite.require(Files.exists(Path.of("/etc/OpenCL/vendors/pocl.icd")), "PoCL");
        String checksum = Job.of("heat", "--size", 101)
                .options("--mpi", "local")
                .run()
                .assertSuccess()
                .lines()
                .get(0);

        // The end of a command includes that it leaves no process and no temporary file.
        Outcome outcome = Command.of(
                        PRODUCT,
                        "-XX:TieredStopAtLevel=1",
                        "-Dorg.backplane.home=" + Checkout.DISTRIBUTION,
                        "-D" + User.PICTURES + "=" + Files.createDirectories(TARGET.resolve("screenshots")),
                        userBundle(folder))
                .under(xvfb, "--auto-servernum", "--server-args=-screen 0 1280x800x24 -nolisten tcp")
                // The product must not reach the desktop of whoever runs the test.
                .environment("GDK_BACKEND", "x11")
                .environment("WAYLAND_DISPLAY", null)
                .environment("DBUS_SESSION_BUS_ADDRESS", "disabled:")
                .environment("NO_AT_BRIDGE", "1")
                .environment("GDK_SCALE", null)
                .deadline(Duration.ofMinutes(2))
                .run()
                .assertStatus(0);

        assertThat(outcome.toString()).as("Eclipse's log").doesNotContain("!ENTRY", "\tat ", "CRITICAL");
        assertThat(seen(outcome, "fewer rows"))
                .contains("mpi openmpi available")
                .doesNotContain("local", "opencl");
        assertThat(seen(outcome, "details")).contains("libmpi.so");
        assertThat(seen(outcome, "kill")).matches("Failed: .*rank 1.*, 0 left, .*");
        assertThat(seen(outcome, "run")).startsWith("Finished, 0 left, " + checksum);
        assertThat(seen(outcome, "percent")).isEqualTo("100");
        assertThat(seen(outcome, "grid")).isEqualTo("Cartesian, 2 × 1, periodic");
        assertThat(seen(outcome, "cancel")).startsWith("Cancelled, 0 left");
    }

    @Test
    void aWrongStartIsRefused() {
        Command.of(PRODUCT)
                .environment("DISPLAY", null)
                .environment("WAYLAND_DISPLAY", null)
                .run()
                .assertOneMessage(2, "no display");
        Command.of(PRODUCT, "absent.jar").environment("DISPLAY", "unused").run().assertOneMessage(2, "absent.jar");
    }

    private static Path userBundle(Path folder) throws IOException {
        Path manifest = Files.writeString(folder.resolve("manifest"), """
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: user
                Bundle-Activator: org.backplane.it.rcp.user.User
                Require-Bundle: org.eclipse.swt
                Import-Package: org.backplane.mpi, org.backplane.rcp, org.osgi.framework
                """);
        Path jar = folder.resolve("a user, of sorts.jar");
        tool("jar", "-cfm", jar, manifest, "-C", TARGET.resolve("test-classes"), "org/backplane/it/rcp/user");
        return jar;
    }

    private static String seen(Outcome outcome, String what) {
        String start = "saw " + what + ": ";
        return outcome.lines().stream()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No " + what + " in " + outcome))
                .substring(start.length());
    }
}
