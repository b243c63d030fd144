package org.backplane.mpi;

/** A promise that may let the library synchronise a window faster (section 11.5.5). It is always right to give none. */
public enum Assertion {
    /** No lock conflicts with this one; or, if both sides say so, every post is made before its start. */
    NO_CHECK,

    /** This rank has not written to its own memory since it last synchronised. */
    NO_STORE,

    /** Nobody will write to this rank's memory until it next synchronises. */
    NO_PUT,

    /** The fence completes no operation. All ranks say so, or none. */
    NO_PRECEDE,

    /** No operation follows before the next fence. All ranks say so, or none. */
    NO_SUCCEED
}
