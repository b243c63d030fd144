package mpi;

/** The function of {@link MPI#MAXLOC}. */
public class Maxloc extends User_function {
    public Maxloc() {}

    @Override
    public void Call(Object invec, int inoffset, Object inoutvec, int inoutoffset, int count, Datatype datatype) {
        Pairs.keep(1, invec, inoffset, inoutvec, inoutoffset, count, datatype);
    }
}
