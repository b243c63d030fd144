package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.osgi.framework.Constants;

/** Configuration Admin, and the folder from {@code --deploy}. A framework does without both unless it needs them. */
record Deployment(Container container) {
    /** The framework property that holds the folder. */
    static final String FOLDER = "org.backplane.deploy";

    private static final List<String> ADMINISTRATION =
            List.of("org.osgi.service.log", "org.apache.felix.configadmin", "org.apache.felix.metatype");

    /** FileInstall takes the folder's first contents while it starts, and so comes last. */
    private static final List<String> WATCHING = List.of("deploy", "org.apache.felix.fileinstall");

    private static final String POLL = "felix.fileinstall.poll";

    /** The value of {@link #FOLDER} for what the user has given. */
    static String checked(Path given) throws IOException {
        if (!Files.isDirectory(given) || !Files.isReadable(given)) {
            throw Problem.wrongCall("--deploy takes a folder that can be read, and " + given + " is none.");
        }
        String folder = given.toRealPath().toString();
        if (folder.contains("${") || folder.contains("\\")) {
            throw Problem.wrongCall("--deploy cannot watch " + folder + ", whose path has '${' or '\\'. Rename it.");
        }
        return folder;
    }

    /** What a framework that has a folder must be configured with. */
    static Map<String, String> settings(Map<String, ?> properties) {
        Map<String, String> settings = new HashMap<>();
        // Given outright, a path would be split at its commas.
        settings.put("felix.fileinstall.dir", "${" + FOLDER + "}");
        settings.put("felix.fileinstall.tmpdir", "${" + Constants.FRAMEWORK_STORAGE + "}");
        settings.put("felix.fileinstall.filter", "[^.].*[.](jar|cfg)");
        settings.put("felix.fileinstall.subdir.mode", "skip");
        settings.put("felix.fileinstall.noInitialDelay", "true");
        settings.put("felix.fileinstall.enableConfigSave", "false");
        settings.put("felix.fileinstall.log.level", "0");
        // A network file system sends no notice of what another host has written.
        settings.put("felix.fileinstall.disableNio2", "true");
        settings.put(POLL, System.getProperty(POLL, "250"));
        int rank = RankStreams.rank()
                .or(() -> Place.inEnvironment().map(Place::rank))
                .orElse(0);
        settings.put(FOLDER + ".quiet", Boolean.toString(rank != 0 || properties.containsKey(Spawner.TITLE)));
        return settings;
    }

    void startAdministration() {
        container.start(ADMINISTRATION);
    }

    /** If there is a folder, puts its contents in force and has it watched. */
    void watch() {
        if (container.context().getProperty(FOLDER) != null) {
            startAdministration();
            container.start(WATCHING);
        }
    }
}
