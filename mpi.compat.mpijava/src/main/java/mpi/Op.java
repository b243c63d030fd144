package mpi;

import org.backplane.mpi.Reduction;
import org.backplane.mpi.compat.Last;
import org.backplane.mpi.compat.Operator;
import org.jspecify.annotations.Nullable;

/** A reduction. */
public class Op {
    /** The number of a predefined operation, from 1. */
    public final int opCode;

    private final @Nullable User_function function;
    private final @Nullable Operator predefined;
    private final Last<Datatype, Operator> operators;

    public Op(User_function function, boolean commute) {
        this(function, commute, 0);
    }

    public Op(User_function function, boolean commute, int opCode) {
        this.opCode = opCode;
        this.function = function;
        this.predefined = null;
        this.operators = new Last<>(type -> Operator.of(
                (earlier, later, count) -> Operator.onArrays(
                        type.type().element(),
                        earlier,
                        later,
                        (in, inOut) -> function.Call(in, 0, inOut, 0, count, type)),
                commute));
    }

    Op(Reduction reduction, int opCode) {
        this.opCode = opCode;
        this.function = null;
        this.predefined = Operator.of(reduction);
        this.operators = new Last<>(type -> Operator.of(reduction));
    }

    public void free() {
        operators.clear();
    }

    /** Does nothing: there is nothing to release. MPJ Express has made it public, so programs may call it. */
    @Override
    @SuppressWarnings({"deprecation", "removal", "Finalize", "checkstyle:NoFinalizer"})
    public void finalize() {}

    Operator on(Datatype type) {
        return predefined != null ? predefined : operators.get(type);
    }

    User_function function() {
        if (function == null) {
            throw new MPIException("no predefined operation combines objects; make an Op of a User_function");
        }
        return function;
    }
}
