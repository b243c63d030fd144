package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/** Broadcasts and reductions of one value. Each is the call of the same name on a span of one element. */
@ProviderType
public interface ScalarCollectives {
    /** Returns the root's value. */
    boolean broadcast(boolean value, int root);

    /** As {@link #broadcast(boolean, int)}. */
    int broadcast(int value, int root);

    /** As {@link #broadcast(boolean, int)}. */
    long broadcast(long value, int root);

    /** As {@link #broadcast(boolean, int)}. */
    float broadcast(float value, int root);

    /** As {@link #broadcast(boolean, int)}. */
    double broadcast(double value, int root);

    /** Returns the combination of all ranks' values on the root, and the rank's own value elsewhere. */
    boolean reduce(boolean value, Reduction op, int root);

    /** As {@link #reduce(boolean, Reduction, int)}. */
    int reduce(int value, Reduction op, int root);

    /** As {@link #reduce(boolean, Reduction, int)}. */
    long reduce(long value, Reduction op, int root);

    /** As {@link #reduce(boolean, Reduction, int)}. */
    float reduce(float value, Reduction op, int root);

    /** As {@link #reduce(boolean, Reduction, int)}. */
    double reduce(double value, Reduction op, int root);

    /** Returns the combination of all ranks' values. */
    boolean allReduce(boolean value, Reduction op);

    /** As {@link #allReduce(boolean, Reduction)}. */
    int allReduce(int value, Reduction op);

    /** As {@link #allReduce(boolean, Reduction)}. */
    long allReduce(long value, Reduction op);

    /** As {@link #allReduce(boolean, Reduction)}. */
    float allReduce(float value, Reduction op);

    /** As {@link #allReduce(boolean, Reduction)}. */
    double allReduce(double value, Reduction op);

    /** Returns the combination of the values of ranks 0 to this one. */
    boolean scan(boolean value, Reduction op);

    /** As {@link #scan(boolean, Reduction)}. */
    int scan(int value, Reduction op);

    /** As {@link #scan(boolean, Reduction)}. */
    long scan(long value, Reduction op);

    /** As {@link #scan(boolean, Reduction)}. */
    float scan(float value, Reduction op);

    /** As {@link #scan(boolean, Reduction)}. */
    double scan(double value, Reduction op);

    /** Returns the combination of the values of the ranks before this one, and {@code onFirst} on rank 0. */
    boolean exclusiveScan(boolean value, Reduction op, boolean onFirst);

    /** As {@link #exclusiveScan(boolean, Reduction, boolean)}. */
    int exclusiveScan(int value, Reduction op, int onFirst);

    /** As {@link #exclusiveScan(boolean, Reduction, boolean)}. */
    long exclusiveScan(long value, Reduction op, long onFirst);

    /** As {@link #exclusiveScan(boolean, Reduction, boolean)}. */
    float exclusiveScan(float value, Reduction op, float onFirst);

    /** As {@link #exclusiveScan(boolean, Reduction, boolean)}. */
    double exclusiveScan(double value, Reduction op, double onFirst);
}
