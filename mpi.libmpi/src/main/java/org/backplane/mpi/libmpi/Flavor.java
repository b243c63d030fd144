package org.backplane.mpi.libmpi;

/** How a window's operations find their target. */
enum Flavor {
    /** By displacement, in memory that the ranks share. */
    SHARED,

    /** By displacement. */
    PRIVATE,

    /** By address. */
    DYNAMIC,

    /** By address, without the library, whose window only serves the epochs; see {@link Quirk#REFUSES_LONE_WINDOW}. */
    LONE
}
