package org.backplane.diagnosis;

import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Handles of one kind that a bundle has opened and not closed.
 *
 * @param bundle the bundle's symbolic name
 * @param handle what they are, such as {@code communicator 'rows'}
 */
public record Holding(String bundle, String handle, long count) {
    /** Counts those of a bundle's handles that have the same description, and sorts them by it. */
    public static List<Holding> tally(String bundle, Stream<String> handles) {
        return handles
                .collect(Collectors.groupingBy(handle -> handle, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(kind -> new Holding(bundle, kind.getKey(), kind.getValue()))
                .toList();
    }

    /** The log's words for what a bundle still held when its service went. The list is not empty. */
    public static String released(List<Holding> left) {
        return "released what " + left.get(0).bundle + " had left open: "
                + left.stream()
                        .map(each -> each.handle + (each.count == 1 ? "" : " (" + each.count + " times)"))
                        .collect(Collectors.joining(", "));
    }
}
