package org.backplane.it.packages;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.backplane.it.Checkout;
import org.backplane.it.Jdk;
import org.backplane.it.Outcome;
import org.backplane.it.Running;

/** A stock Karaf that listens on no port and reaches no repository, and someone who types at its console. */
final class Karaf implements AutoCloseable {
    private final RandomAccessFile keyboard;
    private final Running running;
    private int prompts;

    /** Unpacks Karaf, runs a script that finds it as {@code KARAF_HOME}, and starts it. */
    Karaf(Desk desk, String preparation) throws IOException {
        Path home = Files.createDirectory(desk.resolve("karaf"));
        desk.script(
                        "tar -xzf \"$1\" -C karaf --strip-components=1; mkfifo keyboard\n" + preparation,
                        Desk.TOOLS.resolve("apache-karaf-minimal.tar.gz"))
                .environment("KARAF_HOME", home.toString())
                .run()
                .assertSuccess();
        set(home, "org.apache.karaf.shell.cfg", "sshHost = 127.0.0.1", "startSsh = false");
        set(home, "custom.properties", "karaf.shutdown.port = -1", "karaf.delay.console = true");
        set(
                home,
                "org.ops4j.pax.url.mvn.cfg",
                "org.ops4j.pax.url.mvn.offline = true",
                "org.ops4j.pax.url.mvn.repositories = ${karaf.home.uri}system@id=system@snapshots",
                "org.ops4j.pax.url.mvn.localRepository = ${karaf.data}/maven");
        // Opening a pipe for writing alone would wait for its reader.
        keyboard = new RandomAccessFile(desk.resolve("keyboard").toFile(), "rw");
        running = desk.script("exec karaf/bin/karaf <keyboard")
                .on(Jdk.oldest())
                .environment("EXTRA_JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Duser.home=" + home)
                .environment("PATH", Checkout.COMMAND.getParent() + ":" + System.getenv("PATH"))
                .deadline(Duration.ofSeconds(75))
                .start();
    }

    /** Karaf shows its prompt before it has all its commands. */
    void awaitCommands() throws IOException {
        String answer;
        do {
            assertThat(prompts).as("attempts: %s", running).isLessThan(500);
            answer = type("feature:repo-list\nconfig:property-list -p none\nbundle:id 0");
        } while (answer.contains("Command not found"));
    }

    /** Types some lines, and gives what has been printed when they have run. */
    String type(String lines) throws IOException {
        int start = screen().length();
        prompts++;
        send(lines.strip() + "\necho prompt " + prompts + " '' reached");
        await("prompt " + prompts + "  reached");
        return screen().substring(start);
    }

    void await(String text) {
        running.await(text, () -> screen().contains(text));
    }

    /** All that has been printed, without colours. */
    String screen() {
        return running.out().replaceAll("\\e\\[[\\d;?]*[a-zA-Z]|\r", "");
    }

    Outcome halt() throws IOException {
        send("logout");
        return running.finish();
    }

    @Override
    public void close() throws IOException {
        running.close();
        keyboard.close();
    }

    private void send(String lines) throws IOException {
        keyboard.write((lines + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private static void set(Path home, String file, String... lines) throws IOException {
        Files.writeString(home.resolve("etc").resolve(file), "\n" + String.join("\n", lines) + "\n", APPEND);
    }
}
