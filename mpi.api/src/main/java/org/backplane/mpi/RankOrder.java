package org.backplane.mpi;

/** Whether ranks keep their numbers in a new topology. */
public enum RankOrder {
    KEEP,
    /** The library may renumber ranks to bring neighbours close together. */
    REORDER
}
