package org.backplane.launcher;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.ProgramLauncher;

/** Tells a rank how to start other programs: with its own bundles, class path, properties and JVM options. */
record Spawner(RankPlan plan, Container container, boolean embedded) implements ProgramLauncher {
    /** The framework property that tells a spawned rank what messages call its program. */
    static final String TITLE = "org.backplane.launcher.spawned";

    /** Empty unless the plan is that of a spawned rank. */
    static String title(RankPlan plan) {
        return plan.properties().getOrDefault(TITLE, "");
    }

    @Override
    public List<String> command(Spawn program) {
        String name = checked(program.name());
        List<String> words = new ArrayList<>(plan.words());
        words.subList(words.indexOf("--"), words.size()).clear();
        words.addAll(List.of(RankPlan.PROPERTY + TITLE + "=" + program.title(), "--", name));
        words.addAll(program.arguments());
        if (embedded) {
            return words;
        }
        // The script adds its own options again, and they must not pile up from one generation to the next.
        return RankPlan.parse(words)
                .command(ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                        .distinct()
                        .toList());
    }

    /** Does all that the children will do to find the program, and returns the name that they are to get. */
    private String checked(String given) {
        try (Scratch classes = Scratch.in(container.storage())) {
            String name = PlainProgram.isFile(given) ? PlainProgram.locate(given) : given;
            RankPlan own = new PlainProgram(new RankPlan(plan.properties(), plan.bundles(), name, List.of()))
                    .unpacked(classes.folder());
            Optional<MainClass> plain = new PlainProgram(own).mainClass(container, own.program());
            if (plain.isPresent()) {
                plain.get().loader().close();
            } else {
                new Programs(container).checkKnown(name);
            }
            return name;
        } catch (Problem | IOException e) {
            throw new Failure(ErrorClass.SPAWN, Problem.of(e).text());
        }
    }
}
