package org.backplane.it;

import java.nio.file.Path;

/** Where the build has put the things under test. */
public final class Checkout {
    public static final Path ROOT = Path.of(System.getProperty("backplane.checkout", ".."))
            .toAbsolutePath()
            .normalize();

    /** The folder that holds {@code bin}, {@code lib} and {@code bundles}. */
    public static final Path DISTRIBUTION = ROOT.resolve("distribution/target/backplane");

    public static final Path COMMAND = DISTRIBUTION.resolve("bin/backplane");

    /** The bundle that is made of this module's main sources. */
    public static final Path TEST_BUNDLE = ROOT.resolve("integration-tests/target/test-programs.jar");

    private Checkout() {}
}
