package org.backplane.it.misuse;

import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.backplane.gpu.GpuException;
import org.backplane.mpi.MpiException;

/** How the calls have ended, which shows that they reach further than the first check. */
final class Tally {
    private final Set<Method> succeeded = new HashSet<>();
    private final Map<String, Integer> refusals = new TreeMap<>();
    private final Map<String, AssertionError> faults = new LinkedHashMap<>();
    private int returned;
    private int races;

    void returned(Method method) {
        succeeded.add(method);
        returned++;
    }

    void threw(Throwable thrown) {
        String kind = thrown instanceof MpiException mpi
                ? "MPI " + mpi.errorClass()
                : thrown instanceof GpuException gpu
                        ? "GPU " + gpu.errorClass()
                        : thrown.getClass().getSimpleName();
        refusals.merge(kind, 1, Integer::sum);
    }

    void raced() {
        races++;
    }

    /** Keeps the first fault of each method and kind. */
    void undocumented(Method method, String call, Throwable thrown) {
        faults.putIfAbsent(method.getName() + thrown.getClass(), new AssertionError(call, thrown));
    }

    void check() {
        if (!faults.isEmpty()) {
            AssertionError all = new AssertionError("calls have thrown what their documentation does not allow");
            faults.values().forEach(all::addSuppressed);
            throw all;
        }
    }

    @Override
    public String toString() {
        String missed = Api.METHODS.stream()
                .filter(method -> !succeeded.contains(method))
                .map(method -> method.getDeclaringClass().getSimpleName() + "." + method.getName())
                .collect(Collectors.joining(" "));
        return "returned: " + returned + "\nraces: " + races + "\nmethods: " + Api.METHODS.size()
                + "\nmethods that have returned: " + succeeded.size() + "\nthe others: " + missed + "\nthrown: "
                + refusals;
    }
}
