package org.backplane.it.packages;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.felix.framework.FrameworkFactory;
import org.backplane.mpi.workers.Workers;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;

/** bnd's command line, at a desk that has the unpacked repository and the template's bundle. */
record Bnd(Desk desk, Manual manual) {
    private static final Pattern RUN_BUNDLE = Pattern.compile("([\\w.]+);version=");
    private static final Pattern RESOURCE =
            Pattern.compile("name=\"osgi.identity\" value=\"(.+?)\".*?name=\"url\" value=\"(.+?)\"", Pattern.DOTALL);

    /** What a reference to a service becomes in a manifest. */
    static String service(String type) {
        return "osgi.service; filter:='(objectClass=" + type + ")'; effective:=active";
    }

    /**
     * Resolves the manual's run {@code pi}, and by each of these names a run that has that requirement in place of its
     * own.
     */
    void resolve(Map<String, String> requirements) throws IOException {
        String pi = manual.block("-standalone");
        Files.writeString(desk.resolve("pi.bndrun"), pi);
        StringBuilder script = new StringBuilder(manual.block("bnd resolve").strip());
        for (var run : requirements.entrySet()) {
            Files.writeString(
                    desk.resolve(run.getKey() + ".bndrun"), pi.replaceFirst("bnd.identity.*", run.getValue()));
            script.append(" " + run.getKey() + ".bndrun");
        }
        desk.script(
                        "jar=$1; bnd() { \"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -Duser.home=\"$PWD\""
                                + " -jar \"$jar\" \"$@\"; }\n" + script,
                        Desk.TOOLS.resolve("biz.aQute.bnd.jar"))
                .run()
                .assertStatus(0);
    }

    /** The symbolic names that the resolver has chosen for a run. */
    List<String> bundles(String run) throws IOException {
        return RUN_BUNDLE
                .matcher(Files.readString(desk.resolve(run + ".bndrun")))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    /** The types of the services that those bundles offer, alone in a framework. */
    List<String> services(String run) throws Exception {
        Map<String, Path> jars = jars();
        Framework framework = new FrameworkFactory()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        desk.resolve(run + ".cache").toString(),
                        Workers.HOME,
                        desk.resolve(Desk.NAME).toString()));
        framework.start();
        try {
            BundleContext context = framework.getBundleContext();
            List<Bundle> installed = new ArrayList<>();
            for (String name : bundles(run)) {
                installed.add(context.installBundle(jars.get(name).toUri().toString()));
            }
            for (Bundle bundle : installed) {
                bundle.start();
            }
            return Stream.of(context.getAllServiceReferences(null, null))
                    .flatMap(service -> Stream.of((String[]) service.getProperty(Constants.OBJECTCLASS)))
                    .toList();
        } finally {
            framework.stop();
            framework.waitForStop(0);
        }
    }

    private Map<String, Path> jars() throws IOException {
        Path index = desk.resolve("backplane-repository/index.xml");
        Map<String, Path> jars = RESOURCE.matcher(Files.readString(index))
                .results()
                .collect(toMap(match -> match.group(1), match -> index.resolveSibling(match.group(2))));
        jars.put("com.example.pi", desk.resolve("pi.jar"));
        return jars;
    }
}
