package org.backplane.mpi.core;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.ScalarCollectives;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** Broadcasts and reductions of one value, in place in the lane's {@link Cell}. */
abstract class AbstractScalarCollectives extends AbstractGroupCollectives implements ScalarCollectives {
    AbstractScalarCollectives(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public final boolean broadcast(boolean value, int root) {
        return scalar(Collective.BROADCAST, value, null, root);
    }

    @Override
    public final int broadcast(int value, int root) {
        return scalar(Collective.BROADCAST, value, null, root);
    }

    @Override
    public final long broadcast(long value, int root) {
        return scalar(Collective.BROADCAST, value, null, root);
    }

    @Override
    public final float broadcast(float value, int root) {
        return scalar(Collective.BROADCAST, value, null, root);
    }

    @Override
    public final double broadcast(double value, int root) {
        return scalar(Collective.BROADCAST, value, null, root);
    }

    @Override
    public final boolean reduce(boolean value, Reduction op, int root) {
        return scalar(Collective.REDUCE, value, op, root);
    }

    @Override
    public final int reduce(int value, Reduction op, int root) {
        return scalar(Collective.REDUCE, value, op, root);
    }

    @Override
    public final long reduce(long value, Reduction op, int root) {
        return scalar(Collective.REDUCE, value, op, root);
    }

    @Override
    public final float reduce(float value, Reduction op, int root) {
        return scalar(Collective.REDUCE, value, op, root);
    }

    @Override
    public final double reduce(double value, Reduction op, int root) {
        return scalar(Collective.REDUCE, value, op, root);
    }

    @Override
    public final boolean allReduce(boolean value, Reduction op) {
        return scalar(Collective.ALL_REDUCE, value, op, 0);
    }

    @Override
    public final int allReduce(int value, Reduction op) {
        return scalar(Collective.ALL_REDUCE, value, op, 0);
    }

    @Override
    public final long allReduce(long value, Reduction op) {
        return scalar(Collective.ALL_REDUCE, value, op, 0);
    }

    @Override
    public final float allReduce(float value, Reduction op) {
        return scalar(Collective.ALL_REDUCE, value, op, 0);
    }

    @Override
    public final double allReduce(double value, Reduction op) {
        return scalar(Collective.ALL_REDUCE, value, op, 0);
    }

    @Override
    public final boolean scan(boolean value, Reduction op) {
        return scalar(Collective.SCAN, value, op, 0);
    }

    @Override
    public final int scan(int value, Reduction op) {
        return scalar(Collective.SCAN, value, op, 0);
    }

    @Override
    public final long scan(long value, Reduction op) {
        return scalar(Collective.SCAN, value, op, 0);
    }

    @Override
    public final float scan(float value, Reduction op) {
        return scalar(Collective.SCAN, value, op, 0);
    }

    @Override
    public final double scan(double value, Reduction op) {
        return scalar(Collective.SCAN, value, op, 0);
    }

    @Override
    public final boolean exclusiveScan(boolean value, Reduction op, boolean onFirst) {
        boolean result = scalar(Collective.EXCLUSIVE_SCAN, value, op, 0);
        return rank() == 0 ? onFirst : result;
    }

    @Override
    public final int exclusiveScan(int value, Reduction op, int onFirst) {
        int result = scalar(Collective.EXCLUSIVE_SCAN, value, op, 0);
        return rank() == 0 ? onFirst : result;
    }

    @Override
    public final long exclusiveScan(long value, Reduction op, long onFirst) {
        long result = scalar(Collective.EXCLUSIVE_SCAN, value, op, 0);
        return rank() == 0 ? onFirst : result;
    }

    @Override
    public final float exclusiveScan(float value, Reduction op, float onFirst) {
        float result = scalar(Collective.EXCLUSIVE_SCAN, value, op, 0);
        return rank() == 0 ? onFirst : result;
    }

    @Override
    public final double exclusiveScan(double value, Reduction op, double onFirst) {
        double result = scalar(Collective.EXCLUSIVE_SCAN, value, op, 0);
        return rank() == 0 ? onFirst : result;
    }

    private boolean scalar(Collective kind, boolean value, @Nullable Reduction op, int root) {
        return bits(kind, ElementType.BOOLEAN, value ? 1 : 0, op, root) != 0;
    }

    private int scalar(Collective kind, int value, @Nullable Reduction op, int root) {
        return (int) bits(kind, ElementType.INT, value, op, root);
    }

    private long scalar(Collective kind, long value, @Nullable Reduction op, int root) {
        return bits(kind, ElementType.LONG, value, op, root);
    }

    private float scalar(Collective kind, float value, @Nullable Reduction op, int root) {
        return Float.intBitsToFloat((int) bits(kind, ElementType.FLOAT, Float.floatToRawIntBits(value), op, root));
    }

    private double scalar(Collective kind, double value, @Nullable Reduction op, int root) {
        return Double.longBitsToDouble(bits(kind, ElementType.DOUBLE, Double.doubleToRawLongBits(value), op, root));
    }

    private long bits(Collective kind, ElementType<?> type, long value, @Nullable Reduction op, int root) {
        try (Lane lane = enter(Link.COLLECTIVE)) {
            Span<?> data = lane.cell().put(type, value);
            lane.collective.run(this, kind, true, data, null, data, null, op, root);
            return lane.cell().get(type);
        } catch (Failure failure) {
            throw failed(kind.verb(), failure);
        }
    }
}
