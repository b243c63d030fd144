package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Lets a rank that cannot reach the command tell whether that has died, or runs on another host. */
final class CommandProcess {
    private static final String PROPERTY = "org.backplane.launcher.process";

    private CommandProcess() {}

    /** The option with which the command names itself to a rank's JVM. */
    static String option() {
        return "-D" + PROPERTY + "=" + scope() + ProcessHandle.current().pid();
    }

    static boolean hasDied() {
        String named = System.getProperty(PROPERTY, "");
        String scope = scope();
        return !scope.isEmpty()
                && named.startsWith(scope)
                && ProcessHandle.of(Long.parseLong(named.substring(scope.length())))
                        .flatMap(process -> process.info().command())
                        .isEmpty();
    }

    /** Where a process id means the same: one run of one kernel, and one namespace. Empty if that is unknown. */
    private static String scope() {
        try {
            String boot = Files.readAllLines(Path.of("/proc/sys/kernel/random/boot_id"))
                    .get(0);
            String namespace =
                    Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
            return boot + "/" + namespace.substring("pid:[".length(), namespace.length() - 1) + "/";
        } catch (IOException unknown) {
            return "";
        }
    }
}
