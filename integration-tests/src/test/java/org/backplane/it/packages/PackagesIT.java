package org.backplane.it.packages;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Jdk;
import org.backplane.it.Outcome;
import org.backplane.it.Prerequisite;
import org.backplane.it.Tools;
import org.backplane.it.operate.Watch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * Each way of getting Backplane, as its page describes it. They are one class so that the rest run beside the clone.
 */
@Execution(ExecutionMode.CONCURRENT)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class PackagesIT {
    private static final Manual INSTALL = new Manual("install.md");
    private static final Manual MAVEN = new Manual("maven.md");
    private static final Manual KARAF = new Manual("karaf.md");
    private static final String HEAT = "heat --size 64 --steps 10";

    /** The line that {@link #HEAT} prints in the checkout. */
    private static String checksum;

    @TempDir
    Path folder;

    private Desk desk;

    @BeforeAll
    static void runHeatInTheCheckout() {
        checksum = Command.backplane((Object[]) ("run --mpi local " + HEAT).split(" "))
                .run()
                .assertSuccess()
                .lines()
                .get(0);
        assertThat(checksum).startsWith("checksum: ");
    }

    @BeforeEach
    void download() throws IOException {
        Prerequisite.program("unzip");
        desk = Desk.in(folder);
    }

    /** What is cloned is the checkout as it stands, with what has not been committed. */
    @Test
    @Order(1)
    void aCloneRunsHeat() {
        Prerequisite.program("git");
        Outcome outcome = desk.script("""
                        git init -q --bare -b main origin.git
                        origin() { git --git-dir=origin.git --work-tree="$1" -c user.name=a -c user.email= "${@:2}"; }
                        origin "$1" add --all
                        origin "$1" commit -q -m All
                        git clone -q "file://$PWD/origin.git" clone
                        cd clone
                        ./backplane run -n 2 $2
                        git status --short >&2
                        """, Checkout.ROOT, HEAT)
                .environment("GIT_CONFIG_GLOBAL", "/dev/null")
                .environment("XDG_CACHE_HOME", "/dev/null")
                .run();

        assertThat(outcome.assertSuccess().lines()).contains(checksum);
    }

    @Test
    void theArchiveRunsHeatFromAReadOnlyFolderWithoutRoot() throws IOException {
        Installation.OPEN_MPI_4.launcher();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        String asUser = """
                mkdir -m 1777 ../tmp; mkdir 'a folder'; mv *.tar.gz 'a folder'; cd 'a folder'
                eval "$1"
                chmod -R a=rX .
                trap 'chmod -R u+w .' EXIT
                ((EUID)) || user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
                HOME=$PWD TMPDIR=$3/tmp XDG_CACHE_HOME= "${user[@]}" bash -ec "((EUID)) && [[ ! -w . ]]; $2"
                ls -A "$3/tmp" >&2
                """;
        String complete = """
                COMP_WORDS=(backplane run --hostf) COMP_CWORD=2 COMP_LINE='backplane run --hostf'
                set +e; _complete_backplane 2>/dev/null; echo "${COMPREPLY[@]}"
                """;

        Outcome outcome = desk.script(asUser, INSTALL.block("tar -xzf"), INSTALL.block(HEAT) + complete, folder)
                .run();

        assertThat(outcome.assertSuccess().lines()).contains(checksum, "--hostfile");
        assertThat(desk.resolve("a folder/" + Desk.NAME + "/LICENSE"))
                .hasSameBinaryContentAs(Checkout.ROOT.resolve("LICENSE"));
    }

    /** This is not Windows: the script's last command is run with its variables filled in, and with no bash to find. */
    @Test
    void theJavaCommandOfTheWindowsScriptNeedsNoShell() throws IOException {
        desk.script("unzip -q " + Desk.NAME + ".zip").run().assertSuccess();
        Path bin = desk.resolve(Desk.NAME + "/bin");
        String script = Files.readString(bin.resolve("backplane.cmd"));
        assertThat(script).doesNotContainPattern("(?<!\r)\n");
        Object[] words = script.substring(script.lastIndexOf("\"%java%\""), script.indexOf("%*"))
                .concat("run -n 3 -J-Xmx200m " + HEAT)
                .replace("%java%", Jdk.oldest().home() + "/bin/java")
                .replace("%~dp0", bin + "/")
                .replace('\\', '/')
                .replaceAll("[\"^]", "")
                .split("\\s+");

        Outcome outcome = Command.of(words).environment("PATH", "/nonexistent").run();

        assertThat(outcome.assertSuccess().lines()).contains(checksum);
    }

    @Test
    void theTemplateBuildsAndRunsAndBndFindsWhatConsumersNeed() throws Exception {
        Path home = Files.createDirectories(folder.resolve("home/.m2")).getParent();
        // Plugins come from this build's repository. A mirror of Central serves no snapshots, and so none of Backplane.
        Files.writeString(home.resolve(".m2/settings.xml"), """
                <settings><mirrors><mirror>
                  <id>build</id><mirrorOf>*</mirrorOf><url>%s</url>
                </mirror></mirrors></settings>
                """.formatted(
                Path.of(System.getProperty("backplane.maven.repository")).toUri()));
        String script = INSTALL.block("tar -xzf") + MAVEN.block("~/.m2") + "cp -r " + Desk.NAME
                + "/template mine; cd mine\n" + MAVEN.block("mvn -q package") + "cp target/pi.jar ..";

        Outcome outcome = desk.script(script)
                .on(Jdk.oldest())
                .environment("HOME", home.toString())
                .environment("XDG_CACHE_HOME", "/dev/null")
                .environment("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.home=" + home)
                .run();

        assertThat(outcome.assertStatus(0).out()).contains("pi is 3.1415926536, on 2 ranks");
        assertThat(desk.resolve("mine/target/surefire-reports/com.example.pi.PiTest.txt"))
                .content()
                .contains("Tests run: 1, Failures: 0, Errors: 0, Skipped: 0");

        Prerequisite.require(Files.isDirectory(Path.of("/etc/OpenCL/vendors")), "an OpenCL driver");
        Bnd bnd = new Bnd(desk, MAVEN);
        String gpu = Bnd.service("org.backplane.gpu.Gpu");
        bnd.resolve(Map.of(
                "gpu",
                gpu,
                "opencl",
                gpu + ", bnd.identity; id=org.backplane.gpu.provider.opencl",
                "workers",
                Bnd.service("org.backplane.mpi.workers.Workers")));
        assertThat(bnd.bundles("pi")).noneMatch(name -> name.matches(".*(gpu|ffm|shell|examples).*"));
        assertThat(bnd.services("pi")).contains("org.backplane.mpi.Program");
        assertThat(bnd.bundles("gpu"))
                .anyMatch(name -> name.startsWith("org.backplane.gpu.provider."))
                .noneMatch(name -> name.contains("mpi"));
        assertThat(bnd.services("opencl")).contains("org.backplane.gpu.Gpu");
        assertThat(bnd.services("workers")).contains("org.backplane.mpi.workers.Workers");
    }

    @Test
    void theBomHasEveryJarOfTheRepositoryAndNoOther() throws IOException {
        List<String> listed = Pattern.compile("<artifactId>([^<]+)</artifactId><version>")
                .matcher(Files.readString(Checkout.ROOT.resolve("distribution/bom/pom.xml")))
                .results()
                .map(match -> match.group(1))
                .filter(module -> Jdk.current().hasFfm() || !module.equals("ffi.provider.ffm"))
                .toList();

        assertThat(Desk.PACKAGES.resolve("repository/org/backplane").toFile().list())
                .filteredOn(module -> !module.matches("backplane|bom|distribution|packages"))
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void karafInstallsTheFeaturesOfflineAndHasAProviderReplaced() throws IOException {
        Installation.OPEN_MPI_4.launcher();
        Installation.MPICH_4.launcher();
        try (Karaf karaf = new Karaf(desk, KARAF.block("KARAF_HOME"))) {
            karaf.awaitCommands();
            assertThat(karaf.type(KARAF.block("feature:repo-add")))
                    .contains("mpi openmpi  available: ", "gpu opencl   available: ", "computing on opencl", checksum)
                    .containsPattern("opencl +0 .* MiB");
            assertThat(karaf.type("backplane:run nonesuch\nbackplane:run heat --size 0.10"))
                    .contains("there is no program 'nonesuch'", "heat", "'0.10' is not an int");

            assertThat(karaf.type(KARAF.block("backplane:workers"))).contains("rank 1: distance 1, neighbours [0]");

            assertThat(karaf.type("bundle:install -s " + watchBundle().toUri() + "\nbackplane:run watch &"))
                    .doesNotContain("Error");
            karaf.await("null openmpi []");
            karaf.type(KARAF.block("backplane:prefer"));
            karaf.await("null mpich []");
            assertThat(karaf.type(KARAF.block("bundle:stop") + "backplane:providers"))
                    .contains("mpi mpich")
                    .doesNotContain("mpi openmpi");
            karaf.type("config:property-set -p watch word later");
            karaf.await("later mpich []");
            karaf.type("config:property-set -p watch word end");
            karaf.await("[1]  done");

            assertThat(karaf.type("""
                            feature:install -r backplane-compat-openmpi backplane-compat-mpijava
                            bundle:list -s --no-format | grep --color never compat
                            """))
                    .containsPattern("Active.*compat.openmpi")
                    .containsPattern("Active.*compat.mpijava");
            karaf.halt().assertStatus(0);
        }
    }

    @Test
    void p2InstallsTheFeatureWithWhatItNeeds() throws IOException {
        Equinox equinox = new Equinox(desk);

        Map<String, Boolean> started = equinox.install(new Manual("p2.md").block("eclipse -nosplash"));

        assertThat(equinox.units())
                .contains("org.backplane.category=", "org.backplane.rcp.feature.group=", "org.backplane.rcp=");
        assertThat(started)
                .containsKeys("com.sun.jna", "org.objectweb.asm", "org.apache.felix.scr")
                .containsEntry("org.backplane.mpi.core", true)
                .containsEntry("org.backplane.ffi.provider.jna", true)
                .containsEntry("org.backplane.gpu.provider.opencl", true)
                .doesNotContainKey("org.backplane.ffi.provider.ffm");
    }

    /** The program {@code watch} alone, since other programs of its bundle need the launcher. */
    private Path watchBundle() throws IOException {
        String component = "OSGI-INF/" + Watch.class.getName() + ".xml";
        Path manifest = Files.writeString(desk.resolve("manifest"), """
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: watch
                DynamicImport-Package: *
                Service-Component: %s
                """.formatted(component));
        Path classes = Checkout.TEST_BUNDLE.resolveSibling("classes");
        Path jar = desk.resolve("watch.jar");
        String code = Watch.class.getName().replace('.', '/') + ".class";
        Tools.tool("jar", "cfm", jar, manifest, "-C", classes, component, "-C", classes, code);
        return jar;
    }
}
