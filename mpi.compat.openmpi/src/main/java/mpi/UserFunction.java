package mpi;

import java.nio.ByteBuffer;
import org.backplane.mpi.compat.Operator;

/** Combines items for an {@link Op}. A subclass overrides one of the two methods. */
public abstract class UserFunction {
    public UserFunction() {}

    /** Combines into {@code inOutVec}. Both are arrays of the datatype's base type. */
    public void call(Object inVec, Object inOutVec, int count, Datatype datatype) throws MPIException {
        throw new UnsupportedOperationException(getClass().getName() + " must override one of the two methods 'call'");
    }

    /** Combines into {@code inOut}. Unless it is overridden, it calls the form on arrays. */
    public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype) throws MPIException {
        Operator.onArrays(datatype.base, in, inOut, (earlier, later) -> call(earlier, later, count, datatype));
    }
}
