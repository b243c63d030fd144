package org.backplane.it;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A JDK on which ranks can run. */
public record Jdk(Path home, int feature) {
    private static final int FLOOR = 17;
    private static final int FIRST_WITH_FFM = 22;

    /** The one that has built the distribution and runs the tests. */
    public static Jdk current() {
        return new Jdk(
                Path.of(System.getProperty("java.home")), Runtime.version().feature());
    }

    /** JDK 17, from {@code JAVA17_HOME} or {@code /usr/lib/jvm}, as a {@link Prerequisite}. */
    public static Jdk oldest() {
        if (current().feature == FLOOR) {
            return current();
        }
        File[] installed =
                Optional.ofNullable(new File("/usr/lib/jvm").listFiles()).orElse(new File[0]);
        Optional<Jdk> found = Stream.concat(
                        Stream.ofNullable(System.getenv("JAVA17_HOME")).map(Path::of),
                        Arrays.stream(installed).map(File::toPath))
                .filter(Jdk::isFloor)
                .map(home -> new Jdk(home, FLOOR))
                .findFirst();
        return Prerequisite.require(found, "JDK 17, in /usr/lib/jvm or JAVA17_HOME");
    }

    /** The current JDK, with the {@link Prerequisite} that it has built the FFM provider. */
    public static Jdk withFfm() {
        Prerequisite.require(current().hasFfm(), "a build on JDK 22 or newer");
        return current();
    }

    public boolean hasFfm() {
        return feature >= FIRST_WITH_FFM;
    }

    private static boolean isFloor(Path home) {
        try {
            return Files.isExecutable(home.resolve("bin/java"))
                    && Files.exists(home.resolve("release"))
                    && Pattern.compile("JAVA_VERSION=\"" + FLOOR + "\\b")
                            .matcher(Files.readString(home.resolve("release")))
                            .find();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return "JDK " + feature;
    }
}
