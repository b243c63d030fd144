package org.backplane.mpi.core;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;

/** What one provider can do. */
record Features(String provider, Set<Feature> all) {
    /** Reads a service's properties. Words that this version does not know are left out. */
    static Features of(Map<String, Object> properties) {
        Object value = properties.getOrDefault(Mpi.FEATURES, List.of());
        Collection<?> words = value instanceof Object[] array
                ? Arrays.asList(array)
                : value instanceof Collection<?> collection ? collection : List.of(value);
        return new Features(
                String.valueOf(properties.get(Mpi.PROVIDER)),
                Arrays.stream(Feature.values())
                        .filter(feature -> words.contains(feature.toString()))
                        .collect(Collectors.toUnmodifiableSet()));
    }

    /** Fails if this provider lacks a feature, naming those of the others that have it. */
    void require(Feature feature, Collection<Features> others) {
        if (all.contains(feature)) {
            return;
        }
        String able = others.stream()
                .filter(other -> other.all.contains(feature))
                .map(Features::provider)
                .distinct()
                .sorted()
                .collect(Collectors.joining(", "));
        boolean optional = (feature == Feature.SPAWN || feature == Feature.PORTS) && all.contains(Feature.NATIVE);
        throw new Failure(
                ErrorClass.UNSUPPORTED,
                "the provider " + provider + " lacks the feature " + feature
                        + (optional ? ", which Open MPI and Intel MPI have only with backplane run --spawn; " : "; ")
                        + (able.isEmpty()
                                ? "so does every other provider that is installed"
                                : "select one that has it, with --mpi or the filter (" + Mpi.FEATURES + "=" + feature
                                        + "): " + able));
    }
}
