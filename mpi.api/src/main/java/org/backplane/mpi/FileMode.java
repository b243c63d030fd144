package org.backplane.mpi;

/** How a {@link ParallelFile} is opened (section 13.2.1). It needs {@link #READ}, {@link #WRITE} or both. */
public enum FileMode {
    READ,
    WRITE,
    /** Creates the file if it is missing. An existing one keeps its contents. It needs {@link #WRITE}. */
    CREATE,
    /** Creates the file, and fails if it exists. It needs {@link #WRITE}. */
    CREATE_NEW,
    /** Starts both pointers at the end of the file. */
    APPEND,
    DELETE_ON_CLOSE,
    /** Promises that the file is not open anywhere else, which may save locks. */
    UNIQUE,
    /** Allows access only at the shared pointer, no seeking and no resizing; and reading or writing but not both. */
    SEQUENTIAL
}
