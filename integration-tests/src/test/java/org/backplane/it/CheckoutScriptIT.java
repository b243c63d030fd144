package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When {@code ./backplane} builds. Maven and the JDKs are doubles, so that a build takes no time. */
class CheckoutScriptIT {
    private static final String MAVEN = """
            #!/bin/sh
            echo "$JAVA_HOME" >> builds
            echo chatter
            grep -q broken module/src/main/Source.java && { echo '[ERROR] Source.java is broken'; exit 1; }
            home=distribution/target/backplane
            mkdir -p $home/bin $home/bundles
            case $JAVA_HOME in *25) touch $home/bundles/ffi.provider.ffm.jar ;; esac
            printf '#!/bin/sh\\necho "$PWD $*"\\n' > $home/bin/backplane
            chmod +x $home/bin/backplane
            """;

    @TempDir
    Path folder;

    private Path checkout;
    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = folder.resolve("a checkout");
        for (String file : List.of("backplane", "cnf/jdk.sh")) {
            write(checkout.resolve(file), Files.readString(Checkout.ROOT.resolve(file)));
        }
        source = write(checkout.resolve("module/src/main/Source.java"), "first");
        write(folder.resolve("tools/mvn"), MAVEN);
        for (int feature : List.of(11, 17, 25)) {
            write(folder.resolve("jdk" + feature + "/bin/javac"), "");
            write(folder.resolve("jdk" + feature + "/release"), "JAVA_VERSION=\"" + feature + ".0.1\"\n");
        }
    }

    @Test
    void buildsOnlyWhatIsMissingOrStale() throws IOException {
        assertThat(buildsAfterRunOn(17)).isEqualTo(1);
        assertThat(buildsAfterRunOn(17)).isEqualTo(1);
        assertThat(buildsAfterRunOn(25)).as("for FFM").isEqualTo(2);
        assertThat(buildsAfterRunOn(17)).isEqualTo(2);
        Path added = write(source.resolveSibling("Added.java"), "");
        assertThat(buildsAfterRunOn(17)).isEqualTo(3);
        assertThat(buildsAfterRunOn(25))
                .as("for FFM, whose old jar may be stale")
                .isEqualTo(4);
        Files.delete(added);
        assertThat(buildsAfterRunOn(25)).isEqualTo(5);
        write(checkout.resolve("module/src/test/Test.java"), "");
        assertThat(buildsAfterRunOn(25)).isEqualTo(5);
    }

    @Test
    void callersAtOnceShareOneBuild() throws IOException {
        Outcome outcome = command(25)
                .under("bash", "-c", "for i in 1 2 3 4 5 6; do \"$@\" & done; wait", "bash")
                .run();

        assertThat(outcome.assertSuccess().lines()).hasSize(6);
        assertThat(buildsAfterRunOn(25)).isEqualTo(1);
    }

    @Test
    void aFailedBuildIsShownAndNothingOldRuns() throws IOException {
        buildsAfterRunOn(25);
        write(source, "broken");

        Outcome outcome = command(25).run().assertStatus(1);

        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains("Source.java is broken", "build.log").doesNotContain("chatter");
    }

    @Test
    void anOldJdkIsRefused() {
        command(11).run().assertOneMessage(1, "no JDK 17 or newer");
    }

    private int buildsAfterRunOn(int feature) throws IOException {
        assertThat(command(feature).run().assertSuccess().lines()).containsExactly(folder + " doctor");
        return Files.readAllLines(checkout.resolve("builds")).size();
    }

    private Command command(int feature) {
        return Command.of(checkout.resolve("backplane"), "doctor")
                .in(folder)
                .on(new Jdk(folder.resolve("jdk" + feature), feature))
                .environment("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
    }

    private static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
        return file;
    }
}
