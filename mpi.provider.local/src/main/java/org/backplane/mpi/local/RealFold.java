package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;

/**
 * Combines real numbers as doubles. A double has more than twice a float's digits, so rounding each step to a float
 * gives exactly what arithmetic on floats does.
 */
final class RealFold extends Fold {
    private final double[] result;
    private final double[] operand;
    private final boolean rounds;

    RealFold(ElementType<?> type, double[] result, double[] operand) {
        super(type, Span.of(result), Span.of(operand));
        this.result = result;
        this.operand = operand;
        this.rounds = type == ElementType.FLOAT;
    }

    @Override
    void combine(Reduction op, int length) {
        // Each operation has a loop of its own, which is compiled to vector instructions.
        switch ((Op) op) {
            case SUM -> {
                for (int i = 0; i < length; i++) {
                    result[i] += operand[i];
                }
            }
            case PRODUCT -> {
                for (int i = 0; i < length; i++) {
                    result[i] *= operand[i];
                }
            }
            case MIN -> {
                for (int i = 0; i < length; i++) {
                    result[i] = Math.min(result[i], operand[i]);
                }
            }
            case MAX -> {
                for (int i = 0; i < length; i++) {
                    result[i] = Math.max(result[i], operand[i]);
                }
            }
            default -> throw new IllegalArgumentException(op + " is not for real numbers");
        }
        for (int i = 0; rounds && i < length; i++) {
            result[i] = (float) result[i];
        }
    }
}
