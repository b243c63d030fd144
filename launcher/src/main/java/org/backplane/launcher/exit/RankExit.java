package org.backplane.launcher.exit;

import java.util.function.IntConsumer;

/** Ends one embedded rank. Calls of {@code System.exit} and {@code Runtime.exit} are rewritten to come here. */
public final class RankExit {
    private static volatile IntConsumer handler = System::exit;

    private RankExit() {}

    /** Sets what an exit does, which must be never to return. */
    public static void handleWith(IntConsumer exit) {
        handler = exit;
    }

    /** Stands for {@link System#exit}. */
    public static void exit(int status) {
        handler.accept(status);
    }

    /** Stands for {@link Runtime#exit}. */
    public static void exit(Runtime runtime, int status) {
        exit(status);
    }
}
