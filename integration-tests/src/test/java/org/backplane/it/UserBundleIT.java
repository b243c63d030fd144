package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Tools.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Bundles that are built outside the checkout, with nothing but the JDK's tools. */
@Execution(ExecutionMode.CONCURRENT)
class UserBundleIT {
    private static final String HEADERS = "Bundle-ManifestVersion: 2\nBundle-SymbolicName: outside\n";

    @TempDir
    Path folder;

    @Test
    void aBundleBuiltAgainstTheApisRunsAndIsStartedInRanksOnly() throws IOException {
        Path classes = Files.createDirectory(folder.resolve("classes"));
        Path source = Files.writeString(folder.resolve("Sum.java"), """
                package outside;

                import org.backplane.memory.Span;
                import org.backplane.mpi.*;

                public class Sum implements Program {
                    private Mpi mpi;

                    public Sum() {
                        System.out.println("activated");
                    }

                    public void run(java.util.List<String> args) {
                        int[] values = {mpi.world().rank() + 1};
                        mpi.world().allReduce(Span.of(values), Op.SUM);
                        System.out.println(values[0]);
                    }

                    void deactivate() {
                        System.out.println("deactivated");
                    }
                }
                """);
        Path lib = Checkout.DISTRIBUTION.resolve("lib");
        String apis = lib.resolve("mpi.api.jar") + ":" + lib.resolve("memory.api.jar");
        tool("javac", "-Xlint:none", "-cp", apis, "-d", classes, source);
        Files.writeString(classes.resolve("sum.xml"), """
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="sum" immediate="true">
                  <implementation class="outside.Sum"/>
                  <property name="program.name" value="sum"/>
                  <service><provide interface="org.backplane.mpi.Program"/></service>
                  <reference name="mpi" field="mpi" interface="org.backplane.mpi.Mpi"/>
                </scr:component>
                """);
        String name = "my 100% bündle.jar";
        jar(name, HEADERS + "Import-Package: org.backplane.mpi,org.backplane.memory\nService-Component: sum.xml\n");

        Outcome outcome = Command.backplane("run", "-n", 2, "--bundle", name, "--bundle", "./" + name, "sum")
                .in(folder)
                .run();

        assertThat(outcome.assertSuccess().lines())
                .containsExactlyInAnyOrder("activated", "activated", "3", "3", "deactivated", "deactivated");
    }

    @Test
    void aFileThatIsNoBundleIsRefused() throws IOException {
        run(folder.resolve("absent.jar")).assertOneMessage(2, "absent.jar does not exist");
        run(Files.writeString(folder.resolve("text.jar"), "text"))
                .assertOneMessage(2, "text.jar cannot be read as a jar");
        run(jar("plain.jar", "")).assertOneMessage(2, "plain.jar has no Bundle-SymbolicName");
    }

    @Test
    void anUnresolvableBundleGetsAllThatItLacks() throws IOException {
        Path jar = jar("needy.jar", HEADERS + "Import-Package: com.acme.one,com.acme.two,org.backplane.mpi\n");

        assertThat(run(jar).assertOneMessage(2, "needy.jar", "com.acme.one", "com.acme.two")
                        .err())
                .doesNotContain("org.backplane.mpi");
    }

    @Test
    void twoCopiesOfABundleAreRefused() throws IOException {
        run(jar("old.jar", HEADERS), jar("new.jar", HEADERS)).assertOneMessage(2, "new.jar has the symbolic name");
    }

    private static Outcome run(Path... bundles) {
        Job job = Job.of("count-ranks").ranks(2);
        Stream.of(bundles).forEach(bundle -> job.options("--bundle", bundle));
        return job.run();
    }

    private Path jar(String name, String headers) throws IOException {
        Path manifest = Files.writeString(folder.resolve("manifest"), headers);
        tool(
                "jar",
                "-cfm",
                folder.resolve(name),
                manifest,
                "-C",
                Files.createDirectories(folder.resolve("classes")),
                ".");
        return folder.resolve(name);
    }
}
