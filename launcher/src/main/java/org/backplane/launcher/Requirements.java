package org.backplane.launcher;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.namespace.ExecutionEnvironmentNamespace;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;

/** Says in plain words why a bundle does not resolve. */
final class Requirements {
    private static final Pattern JAVA_VERSION = Pattern.compile("\\(version=(\\d{1,4})");

    private Requirements() {}

    /** The version of Java that the bundle needs, if this one is older. */
    static Optional<Integer> newerJava(Bundle bundle) {
        return declared(bundle, ExecutionEnvironmentNamespace.EXECUTION_ENVIRONMENT_NAMESPACE)
                .map(requirement -> JAVA_VERSION.matcher(filter(requirement)))
                .filter(Matcher::find)
                .map(version -> Integer.valueOf(version.group(1)))
                .filter(version -> version > Runtime.version().feature())
                .findFirst();
    }

    static String needs(int java) {
        return "needs Java " + java + ", and this is Java " + Runtime.version().feature();
    }

    /** The bundle's own requirements that no installed bundle meets, to follow its name in a sentence. */
    static Optional<String> unmet(Bundle bundle, FrameworkWiring wiring) {
        List<String> missing = declared(bundle, null)
                .filter(Requirements::isMandatory)
                .filter(requirement -> wiring.findProviders(requirement).isEmpty())
                .map(Requirements::filter)
                .toList();
        return newerJava(bundle)
                .map(java -> needs(java) + ". Set JAVA_HOME to a newer one.")
                .or(() -> missing.isEmpty()
                        ? Optional.empty()
                        : Optional.of("needs what no bundle provides:\n    " + String.join("\n    ", missing)
                                + "\nAdd the bundles that do, with --bundle."));
    }

    private static boolean isMandatory(BundleRequirement requirement) {
        Map<String, String> directives = requirement.getDirectives();
        return directives.getOrDefault("resolution", "mandatory").equals("mandatory")
                && directives.getOrDefault("effective", "resolve").equals("resolve");
    }

    private static Stream<BundleRequirement> declared(Bundle bundle, @Nullable String namespace) {
        return bundle.adapt(BundleRevision.class).getDeclaredRequirements(namespace).stream();
    }

    private static String filter(BundleRequirement requirement) {
        return requirement.getDirectives().getOrDefault("filter", requirement.getNamespace());
    }
}
