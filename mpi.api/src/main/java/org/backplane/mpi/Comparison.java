package org.backplane.mpi;

/** How alike two groups or two communicators are (sections 6.3.1 and 6.4.1), from most to least. */
public enum Comparison {
    /** The same communicator; or groups with the same members in the same order. */
    IDENTICAL,
    /** Different communicators with the same members in the same order. */
    CONGRUENT,
    /** The same members in another order. */
    SIMILAR,
    /** Different members. */
    UNEQUAL
}
