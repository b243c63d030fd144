package org.backplane.launcher;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What each rank is to do, and its form as arguments of {@code bin/backplane}.
 *
 * @param properties those of the framework
 */
record RankPlan(Map<String, String> properties, List<Path> bundles, String program, List<String> arguments) {
    static final String COMMAND = "internal-rank";

    private static final String BUNDLE = "--bundle=";
    static final String PROPERTY = "--property=";
    private static final String END = "--";

    static RankPlan parse(List<String> words) {
        Map<String, String> properties = new HashMap<>();
        List<Path> bundles = new ArrayList<>();
        int end = words.indexOf(END);
        for (String word : words.subList(0, end)) {
            if (word.startsWith(BUNDLE)) {
                bundles.add(Path.of(word.substring(BUNDLE.length())));
            } else if (word.startsWith(PROPERTY)) {
                String[] property = word.substring(PROPERTY.length()).split("=", 2);
                properties.put(property[0], property[1]);
            }
        }
        return new RankPlan(properties, bundles, words.get(end + 1), words.subList(end + 2, words.size()));
    }

    List<String> command(List<String> jvmOptions) {
        List<String> words = new ArrayList<>(Home.command(COMMAND, jvmOptions));
        words.addAll(words());
        return words;
    }

    /** What {@link #parse} reads. */
    List<String> words() {
        List<String> words = new ArrayList<>();
        properties.forEach((name, value) -> words.add(PROPERTY + name + "=" + value));
        bundles.forEach(jar -> words.add(BUNDLE + jar.toAbsolutePath()));
        words.add(END);
        words.add(program);
        words.addAll(arguments);
        return words;
    }
}
