package org.backplane.mpi.local;

import java.nio.ByteBuffer;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;

/** Adds or multiplies complex numbers. */
final class ComplexFold extends BufferFold {
    private final int part;

    ComplexFold(ElementType<?> type, int capacity) {
        super(type, capacity);
        this.part = type.bytes() / 2;
    }

    @Override
    void combine(Reduction op, int length) {
        for (int at = 0; at < length * type.bytes(); at += type.bytes()) {
            double a = get(result, at);
            double b = get(result, at + part);
            double c = get(operand, at);
            double d = get(operand, at + part);
            put(at, op == Op.SUM ? a + c : a * c - b * d);
            put(at + part, op == Op.SUM ? b + d : a * d + b * c);
        }
    }

    private double get(ByteBuffer from, int at) {
        return part == Float.BYTES ? from.getFloat(at) : from.getDouble(at);
    }

    private void put(int at, double value) {
        if (part == Float.BYTES) {
            result.putFloat(at, (float) value);
        } else {
            result.putDouble(at, value);
        }
    }
}
