package org.backplane.it;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;

/** Gives a command a file system of its own in some place, which no other process sees. */
public final class Mounts {
    private Mounts() {}

    /** Puts a file system in memory on a folder, with options such as {@code size=64m} or {@code ro}. */
    public static Command inMemory(Command command, Path folder, String options) {
        return mount(command, "-ttmpfs", "-o" + options, "tmpfs", folder);
    }

    /** Makes a folder the command's {@code /dev/shm}, so that a test can see what is left there. */
    public static Command sharedMemoryIn(Command command, Path folder) {
        return mount(command, "--bind", "-orw", folder, Path.of("/dev/shm"));
    }

    private static Command mount(Command command, String kind, String options, Object source, Path target) {
        String script = "mount \"$1\" \"$2\" \"$3\" \"$4\" && shift 4 && exec \"$@\"";
        Object[] wrapper = {"env", "unshare", "--mount", "sh", "-c", script, "sh", kind, options, source, target};
        assumeTrue(
                Command.of("true").under(wrapper).run().status() == 0, "it needs to mount in a namespace of its own");
        return command.under(wrapper);
    }
}
