package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;

/** Combines integers and booleans as longs. The low bits of a sum or a product are those that the narrow type gives. */
final class IntegerFold extends Fold {
    private final long[] result;
    private final long[] operand;

    IntegerFold(ElementType<?> type, long[] result, long[] operand) {
        super(type, Span.of(result), Span.of(operand));
        this.result = result;
        this.operand = operand;
    }

    @Override
    void combine(Reduction op, int length) {
        if (op == Op.SUM) {
            // A loop of its own is compiled to vector instructions.
            for (int i = 0; i < length; i++) {
                result[i] += operand[i];
            }
        } else {
            for (int i = 0; i < length; i++) {
                result[i] = combine((Op) op, result[i], operand[i]);
            }
        }
    }

    private static long combine(Op op, long left, long right) {
        return switch (op) {
            case PRODUCT -> left * right;
            case MIN -> Math.min(left, right);
            case MAX -> Math.max(left, right);
            // Widening with the sign keeps the unsigned order.
            case UNSIGNED_MIN -> Long.compareUnsigned(left, right) < 0 ? left : right;
            case UNSIGNED_MAX -> Long.compareUnsigned(left, right) > 0 ? left : right;
            case AND -> left != 0 && right != 0 ? 1 : 0;
            case OR -> left != 0 || right != 0 ? 1 : 0;
            case XOR -> (left != 0) != (right != 0) ? 1 : 0;
            case BITWISE_AND -> left & right;
            case BITWISE_OR -> left | right;
            case BITWISE_XOR -> left ^ right;
            default -> throw new IllegalArgumentException(op + " is not for integers");
        };
    }
}
