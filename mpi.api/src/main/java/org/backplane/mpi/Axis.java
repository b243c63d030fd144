package org.backplane.mpi;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One dimension of a {@link Cartesian} grid.
 *
 * @param length the number of ranks along it, from 1
 * @param periodic whether its two ends are neighbours
 */
public record Axis(int length, boolean periodic) {
    public Axis {
        if (length < 1) {
            throw new IllegalArgumentException("an axis has length " + length + "; it must be at least 1");
        }
    }

    /** An axis whose ends have no neighbour beyond them. */
    public static Axis bounded(int length) {
        return new Axis(length, false);
    }

    /** An axis that wraps around. */
    public static Axis periodic(int length) {
        return new Axis(length, true);
    }

    /** Axes for a grid of {@code ranks} cells that is as near to a cube as can be, longest first. */
    public static List<Axis> balanced(int ranks, int dimensions, boolean periodic) {
        if (dimensions < 0) {
            throw new IllegalArgumentException("a grid cannot have " + dimensions + " dimensions");
        }
        return Arrays.stream(balancedLengths(ranks, new int[dimensions]))
                .mapToObj(length -> new Axis(length, periodic))
                .toList();
    }

    /**
     * Completes the lengths of a grid of {@code ranks} cells, as {@code MPI_Dims_create} does, and alike on every
     * provider. The chosen lengths fall from first to last, and each is as small as those before it allow.
     *
     * @param fixed the length of each axis, or 0 where it is to be chosen
     * @throws IllegalArgumentException if no such grid exists
     */
    public static int[] balancedLengths(int ranks, int... fixed) {
        int[] lengths = fixed.clone();
        int rest = ranks;
        for (int length : lengths) {
            if (length != 0) {
                rest = length > 0 && rest % length == 0 ? rest / length : 0;
            }
        }
        int[] chosen = new int[(int) Arrays.stream(lengths).filter(n -> n == 0).count()];
        if (rest < 1 || !factor(rest, rest, chosen, 0)) {
            throw new IllegalArgumentException("no grid of " + ranks + " ranks has the lengths "
                    + Arrays.toString(lengths) + "; those that are not 0 must multiply to a divisor of the rank count,"
                    + " or to all of it if none is 0");
        }
        int next = 0;
        for (int axis = 0; axis < lengths.length; axis++) {
            if (lengths[axis] == 0) {
                lengths[axis] = chosen[next++];
            }
        }
        return lengths;
    }

    /** Fills {@code factors}, from {@code at}, with the smallest falling factors of {@code n} up to {@code most}. */
    private static boolean factor(int n, int most, int[] factors, int at) {
        if (n == 1 || at == factors.length) {
            Arrays.fill(factors, at, factors.length, 1);
            return n == 1;
        }
        for (int divisor : divisors(n)) {
            factors[at] = divisor;
            if (divisor > 1 && divisor <= most && factor(n / divisor, divisor, factors, at + 1)) {
                return true;
            }
        }
        return false;
    }

    private static int[] divisors(int n) {
        return IntStream.rangeClosed(1, (int) Math.sqrt(n))
                .filter(low -> n % low == 0)
                .flatMap(low -> IntStream.of(low, n / low))
                .distinct()
                .sorted()
                .toArray();
    }
}
