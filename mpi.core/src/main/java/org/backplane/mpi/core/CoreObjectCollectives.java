package org.backplane.mpi.core;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Expected;
import org.backplane.mpi.ObjectCollectives;
import org.backplane.mpi.Op;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Collective calls on objects. The ranks first agree that every object has been encoded and is short enough, then move
 * the bytes, and decode only when nobody waits for them any more.
 */
final class CoreObjectCollectives extends CoreObjectMessages implements ObjectCollectives {
    private static final byte[] NONE = {};
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private final CoreCommunicator group;

    CoreObjectCollectives(CoreCommunicator group) {
        super(group);
        this.group = group;
    }

    @Override
    public <T> T broadcast(@Nullable T value, Expected<T> expected, int root) {
        boolean isRoot = group.rank() == root;
        return group.compound("broadcast", root, () -> {
            Parcel own = agree(
                    () -> isRoot ? Collections.singletonList(value) : List.of(),
                    isRoot ? NO_LIMIT : expected.limits().bytes());
            byte[] bytes = isRoot ? own.bytes() : new byte[own.longest];
            group.broadcast(Span.of(bytes), root);
            return isRoot ? Objects.requireNonNull(value) : read(from(root), new ByteArrayInputStream(bytes), expected);
        });
    }

    @Override
    public <T> List<T> gather(T value, Expected<T> expected, int root) {
        boolean isRoot = group.rank() == root;
        return group.compound("gather", root, () -> {
            byte[] own = agree(
                            () -> Collections.singletonList(value),
                            isRoot ? expected.limits().bytes() : NO_LIMIT)
                    .bytes();
            Blocks blocks = blocks(own);
            byte[] all = isRoot ? new byte[(int) blocks.extent()] : NONE;
            group.gather(Span.of(own), Span.of(all), blocks, root);
            return isRoot ? readAll(all, blocks, expected) : List.of();
        });
    }

    @Override
    public <T> T scatter(@Nullable List<? extends T> values, Expected<T> expected, int root) {
        return group.compound("scatter", root, () -> {
            Parcel dealt = agree(
                    () -> group.rank() == root ? oneEach(values) : List.of(),
                    expected.limits().bytes());
            int[] length = new int[1];
            group.scatter(Span.of(dealt.lengths), Span.of(length), root);
            byte[] own = new byte[length[0]];
            group.scatter(Span.of(dealt.bytes()), Blocks.of(dealt.lengths), Span.of(own), root);
            return read(from(root), new ByteArrayInputStream(own), expected);
        });
    }

    @Override
    public <T> List<T> allGather(T value, Expected<T> expected) {
        return group.compound("allGather", 0, () -> {
            byte[] own = agree(
                            () -> Collections.singletonList(value),
                            expected.limits().bytes())
                    .bytes();
            Blocks blocks = blocks(own);
            byte[] all = new byte[(int) blocks.extent()];
            group.allGather(Span.of(own), Span.of(all), blocks);
            return readAll(all, blocks, expected);
        });
    }

    private List<?> oneEach(@Nullable List<?> values) {
        if (values == null || values.size() != group.size()) {
            throw new Failure(
                    ErrorClass.COUNT,
                    "the root has " + (values == null ? "no" : values.size()) + " values for " + group.size()
                            + " ranks; give one for each");
        }
        return values;
    }

    /** Encodes this rank's objects, and throws on every rank if any has failed, or has one that is over any's limit. */
    private Parcel agree(Supplier<List<?>> values, int limit) {
        Parcel parcel = new Parcel();
        Failure failure = null;
        try {
            parcel.pack(values.get());
        } catch (Failure own) {
            failure =
                    new Failure(own.errorClass(), "on rank " + group.rank() + ", " + own.getMessage(), own.getCause());
        }
        int[] worst = {
            failure == null ? -1 : group.rank(),
            Arrays.stream(parcel.lengths).max().orElse(0),
            -limit
        };
        group.allReduce(Span.of(worst), Op.MAX);
        if (worst[0] >= 0) {
            Verdict.share(group, failure, worst[0]);
        }
        Serialisation.checkLength("an object", worst[1], -worst[2]);
        parcel.longest = worst[1];
        return parcel;
    }

    /** Where each rank's bytes go. All ranks learn it, so that they all refuse a total that no array holds. */
    private Blocks blocks(byte[] own) {
        int[] lengths = new int[group.size()];
        group.allGather(Span.of(new int[] {own.length}), Span.of(lengths));
        checkTotal(lengths);
        return Blocks.of(lengths);
    }

    private <T> List<T> readAll(byte[] all, Blocks blocks, Expected<T> expected) {
        return IntStream.range(0, blocks.size())
                .mapToObj(rank -> read(
                        from(rank),
                        new ByteArrayInputStream(all, (int) blocks.offset(rank), (int) blocks.count(rank)),
                        expected))
                .toList();
    }

    private static int checkTotal(int[] lengths) {
        long total = Arrays.stream(lengths).asLongStream().sum();
        if (total > Serialisation.MOST_BYTES) {
            throw new Failure(
                    ErrorClass.OBJECT,
                    "the objects have " + total
                            + " bytes together, and one call moves at most 2 GiB; send them one by one");
        }
        return (int) total;
    }

    /** A rank's encoded objects, one after the other. */
    private static final class Parcel {
        int[] lengths = {};

        /** The length of the longest object of any rank. */
        int longest;

        private byte[] bytes = NONE;

        void pack(List<?> values) {
            List<byte[]> parts = values.stream().map(Serialisation::encode).toList();
            lengths = parts.stream().mapToInt(part -> part.length).toArray();
            if (parts.size() == 1) {
                bytes = parts.get(0);
            } else {
                bytes = new byte[checkTotal(lengths)];
                ByteBuffer all = ByteBuffer.wrap(bytes);
                parts.forEach(all::put);
            }
        }

        byte[] bytes() {
            return bytes;
        }
    }
}
