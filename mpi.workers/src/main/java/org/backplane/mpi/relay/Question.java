package org.backplane.mpi.relay;

import java.io.Serializable;

/** A function that runs in the relay. */
@FunctionalInterface
interface Question<S, V> extends Serializable {
    V put(S subject);
}
