package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code backplane shell}. */
@Command(name = "shell", sortOptions = false, description = "Opens a Gogo shell on a framework with every provider.")
final class ShellCommand implements Callable<Integer> {
    /** The last reads standard input, and stops the framework at its end. */
    private static final List<String> GOGO = List.of(
            "org.apache.felix.gogo.runtime", "org.apache.felix.gogo.command", "shell", "org.apache.felix.gogo.shell");

    @Mixin
    Selection selection = new Selection();

    @Option(names = "--bundle", paramLabel = "JAR", description = "A bundle to start.")
    List<Path> bundles = new ArrayList<>();

    @Option(names = "--deploy", paramLabel = "DIR", description = "A folder to watch for bundles and configuration.")
    @Nullable
    Path deploy;

    @Override
    public Integer call() throws IOException, InterruptedException {
        Map<String, String> properties = selection.properties();
        if (deploy != null) {
            properties.put(Deployment.FOLDER, Deployment.checked(deploy));
        }
        Scratch scratch = Scratch.create();
        properties.put("gosh.args", "--quiet");
        // Gogo reads its own profile by a bundle's URL, and would otherwise run one from the working folder.
        properties.put(Container.URL_HANDLERS, "true");
        properties.put("gosh.home", scratch.folder().toString());
        Runtime.getRuntime().addShutdownHook(new Thread(scratch::close));
        try (Container container = new Container(scratch.folder(), properties)) {
            new Gpus(container).start();
            UserBundles own = UserBundles.resolve(container, bundles);
            Deployment deployment = new Deployment(container);
            deployment.startAdministration();
            deployment.watch();
            own.start();
            container.start(GOGO);
            container.awaitStop();
        }
        return 0;
    }
}
