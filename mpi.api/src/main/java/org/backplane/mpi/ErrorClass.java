package org.backplane.mpi;

/** The kind of a failure, which is the same on every provider. Later versions may add kinds. */
public enum ErrorClass {
    /** A span is closed, read-only, or overlaps another. */
    BUFFER,
    /** A span is too short or too long, or blocks do not fit it. */
    COUNT,
    /** An element type is unknown, or is not the one that was sent. */
    TYPE,
    /** A tag is out of range. */
    TAG,
    /** A communicator is closed or unsuitable. */
    COMMUNICATOR,
    /** A source, destination or leader is out of range. */
    RANK,
    /** A request or a matched message is foreign, closed, or not in the state for this call. */
    REQUEST,
    /** A root is out of range. */
    ROOT,
    /** A group does not belong to the communicator. */
    GROUP,
    /** A reduction is unknown, is not defined for the element type, or has thrown. */
    OP,
    /** A grid or a graph does not fit the communicator. */
    TOPOLOGY,
    /** An object cannot be serialised; or it is corrupt, too large, or not what its receiver expects. */
    OBJECT,

    /** A program or a command could not be spawned. */
    SPAWN,

    /** A port is closed, unknown or out of reach. */
    PORT,

    /** A service's name is malformed, taken, or not published. */
    NAME,

    /** A file is closed or is a folder, or its ranks are in different calls. */
    FILE,
    /** A file, or the folder for a new one, does not exist. */
    NO_SUCH_FILE,
    /** A file that should be new exists. */
    FILE_EXISTS,
    /** A file's permissions, or the modes with which it was opened, forbid this. */
    ACCESS,
    /** The disk is full, or a quota or a limit on the size of files has been reached. */
    NO_SPACE,
    /** The file system has failed in another way. */
    IO,
    /** A window is closed, or cannot be yet. */
    WINDOW,
    /** An epoch is closed, does not cover the target, or conflicts with another. */
    EPOCH,
    /** An access lies outside the target's part of a window, or is misaligned there. */
    RANGE,
    /** Some other argument is wrong. */
    ARGUMENT,
    /** A message was longer than the span that received it. It has been consumed. */
    TRUNCATED,
    /** Another thread is in a collective call on the same communicator. */
    CONCURRENT,
    /** The thread was interrupted while it waited. Its interrupt status stays set. */
    INTERRUPTED,
    /** Memory, or another resource of the library, has run out. */
    RESOURCE,
    /** The provider cannot do this. */
    UNSUPPORTED,
    /** MPI could not be started, or the service has gone. */
    UNAVAILABLE,
    /** Anything else; see the message. */
    OTHER
}
