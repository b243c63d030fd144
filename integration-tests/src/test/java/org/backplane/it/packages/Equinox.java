package org.backplane.it.packages;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.regex.Pattern;
import org.backplane.it.Checkout;

/** Equinox's p2, and a bare product for it to install into. */
record Equinox(Desk desk) {
    private static final Pattern BUNDLE = Pattern.compile("([\\w.]+)_\\d[\\w.-]*\\.jar([^,\\s]*)");

    /** The function eclipse stands for the product's own command, to which its place and its parts are known. */
    private static final String PRODUCT = """
            tool=$1
            p2() { "$JAVA_HOME/bin/java" "@$tool/arguments" -configuration "$PWD/tool/configuration" "$@"; }
            mkdir -p platform/plugins platform/features
            cp "$tool"/org.eclipse.osgi.jar platform/plugins
            cp -r "$2" platform/features
            p2 -application org.eclipse.equinox.p2.publisher.FeaturesAndBundlesPublisher -source "$PWD/platform" \\
              -metadataRepository "file:$PWD/site" -artifactRepository "file:$PWD/site" -publishArtifacts
            p2 -application org.eclipse.equinox.p2.director -repository "jar:file:$PWD/$3-p2.zip!/" -list >units
            eclipse() {
              p2 "$@" -repository "file:$PWD/site" -installIU platform.feature.group -addJREIU \\
                -destination "$PWD/product" -profile product
            }
            """;

    /** What the director has found on the site, after {@link #install}. */
    String units() throws IOException {
        return Files.readString(desk.resolve("units"));
    }

    /** Runs a script that calls {@code eclipse}. Gives the product's bundles, and whether each is to be started. */
    Map<String, Boolean> install(String script) throws IOException {
        desk.script(
                        PRODUCT + script,
                        Desk.PACKAGES.resolve("equinox"),
                        Checkout.ROOT.resolve("integration-tests/src/test/p2/platform"),
                        Desk.NAME)
                .run()
                .assertStatus(0);
        return BUNDLE.matcher(Files.readString(desk.resolve("product/configuration/config.ini")))
                .results()
                .collect(toMap(match -> match.group(1), match -> match.group(2).endsWith("start")));
    }
}
