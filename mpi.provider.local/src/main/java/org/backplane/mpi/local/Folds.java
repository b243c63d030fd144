package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** The working memory of one thread's reductions, made as it is needed. */
final class Folds {
    private static final int CAPACITY = 1024;
    private static final int USER_BYTES = 16 << 10;

    private final @Nullable Fold[] predefined = new Fold[WireType.values().length];

    Fold of(ElementType<?> type, Reduction op) {
        if (op instanceof UserReduction) {
            // It is not kept, since its type would keep a user's classes alive.
            return new UserFold(type, Math.max(1, USER_BYTES / type.bytes()));
        }
        WireType wireType = WireType.of(type);
        Fold fold = predefined[wireType.ordinal()];
        if (fold == null) {
            fold = switch (wireType) {
                case FLOAT, DOUBLE -> new RealFold(type, new double[CAPACITY], new double[CAPACITY]);
                case COMPLEX_FLOAT, COMPLEX_DOUBLE -> new ComplexFold(type, CAPACITY);
                default ->
                    type.primitive() == null
                            ? new IndexedFold(type, CAPACITY)
                            : new IntegerFold(type, new long[CAPACITY], new long[CAPACITY]);
            };
            predefined[wireType.ordinal()] = fold;
        }
        return fold;
    }
}
