package org.backplane.mpi;

/** A position in a {@link ParallelFile} that each access advances, by all that it asks for, when it starts. */
public enum FilePointer {
    /** This rank's alone. */
    OWN,
    /** The one that all ranks advance in turn, for which they need the same view. */
    SHARED;

    /** What a seek counts from. */
    public enum Origin {
        START,
        CURRENT,
        /** The first position that does not begin within the file. */
        END
    }
}
