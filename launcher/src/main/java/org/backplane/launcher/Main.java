package org.backplane.launcher;

import java.util.List;

/** The entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Log.install();
        List<String> words = List.of(args);
        // The ranks of our own jobs get arguments that are checked already, and save the time that picocli takes.
        System.exit(
                switch (words.isEmpty() ? "" : words.get(0)) {
                    case RankPlan.COMMAND -> RankProcess.run(RankPlan.parse(words));
                    case EmbeddedProcess.COMMAND -> EmbeddedProcess.run(words);
                    case Rehearsal.COMMAND -> Rehearsal.run();
                    default -> BackplaneCommand.execute(args);
                });
    }
}
