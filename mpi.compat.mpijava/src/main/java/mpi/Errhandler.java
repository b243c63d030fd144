package mpi;

/** See {@link MPI#Errorhandler_set}. */
public final class Errhandler {
    Errhandler() {}
}
