package mpi;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.compat.Last;
import org.backplane.mpi.compat.Operator;
import org.jspecify.annotations.Nullable;

/** A reduction. */
public final class Op implements Freeable {
    private final @Nullable UserFunction function;
    private final @Nullable Operator predefined;
    private final boolean commutative;
    private final Last<Datatype, Operator> operators = new Last<>(this::bind);

    public Op(UserFunction function, boolean commute) {
        this.function = Objects.requireNonNull(function, "function");
        this.predefined = null;
        this.commutative = commute;
    }

    Op(Reduction reduction) {
        this.function = null;
        this.predefined = Operator.of(reduction);
        this.commutative = true;
    }

    public boolean isCommutative() {
        return commutative;
    }

    /** Makes a user's operation null until its next use. */
    @Override
    public void free() throws MPIException {
        operators.clear();
    }

    public boolean isNull() {
        return predefined == null && operators.isEmpty();
    }

    Operator on(Datatype type) {
        return predefined != null ? predefined : operators.get(type);
    }

    Reduction reduction(Datatype type) {
        return on(type).on(type.type());
    }

    Span<Object> operands(Object buffer, long count, Datatype type) {
        return on(type).operands(buffer, 0, count, type.type());
    }

    private Operator bind(Datatype type) {
        return Operator.of((earlier, later, count) -> combine(earlier, later, count, type), commutative);
    }

    private void combine(ByteBuffer earlier, ByteBuffer later, int count, Datatype type) {
        try {
            Objects.requireNonNull(function).call(earlier, later, count, type);
        } catch (MPIException e) {
            throw new IllegalStateException(e);
        }
    }
}
