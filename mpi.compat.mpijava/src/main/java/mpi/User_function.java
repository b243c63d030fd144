package mpi;

/** Combines items for an {@link Op}. */
@SuppressWarnings({"checkstyle:MethodName", "checkstyle:TypeName"}) // The names are mpiJava's.
public abstract class User_function {
    public User_function() {}

    /** Combines {@code count} items into {@code inoutvec}. Both are arrays of the datatype's base type. */
    public abstract void Call(
            Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype);
}
