package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The JDK's tools, such as {@code javac} and {@code jar}, run in the test's own JVM. */
public final class Tools {
    private Tools() {}

    /** Asserts that the tool succeeds. Each argument is its {@code toString()}. */
    public static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }
}
