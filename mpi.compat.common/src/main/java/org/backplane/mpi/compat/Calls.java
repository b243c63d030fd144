package org.backplane.mpi.compat;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Request;
import org.backplane.mpi.Topological;
import org.jspecify.annotations.Nullable;

/**
 * The collective calls of one communicator, on the arguments that the two APIs have. Offsets are in bytes.
 *
 * @param async whether each call only starts and returns its request; otherwise it waits and returns null
 */
public record Calls(AnyCommunicator all, boolean async) {
    public @Nullable Request gather(Part send, Part receive, int root) {
        Span<Object> in = isRoot(root) ? receive.span(peers()) : null;
        Span<Object> out = root >= 0 ? source(send.span(1), in) : null;
        if (receive.varies()) {
            Blocks blocks = in == null ? null : receive.blocks(peers(), in);
            if (async) {
                return all.async().gather(out, in, blocks, root);
            }

            all.gather(out, in, blocks, root);
            return null;
        }
        if (async) {
            return all.async().gather(out, in, root);
        }

        all.gather(out, in, root);
        return null;
    }

    /** In place. If the part varies on the root, the other ranks say so. */
    public @Nullable Request gather(Part data, boolean varies, int root) {
        Span<Object> span = data.span(isRoot(root) ? peers() : 1);
        if (varies) {
            Blocks blocks = isRoot(root) ? data.blocks(peers(), span) : null;
            if (async) {
                return group().async().gather(span, blocks, root);
            }

            group().gather(span, blocks, root);
            return null;
        }
        if (async) {
            return group().async().gather(span, root);
        }

        group().gather(span, root);
        return null;
    }

    public @Nullable Request scatter(Part send, Part receive, int root) {
        Span<Object> in = root >= 0 ? receive.span(1) : null;
        Span<Object> out = isRoot(root) ? source(send.span(peers()), in) : null;
        if (send.varies()) {
            Blocks blocks = out == null ? null : send.blocks(peers(), out);
            if (async) {
                return all.async().scatter(out, blocks, in, root);
            }

            all.scatter(out, blocks, in, root);
            return null;
        }
        if (async) {
            return all.async().scatter(out, in, root);
        }

        all.scatter(out, in, root);
        return null;
    }

    /** As {@link #gather(Part, boolean, int)}. */
    public @Nullable Request scatter(Part data, boolean varies, int root) {
        Span<Object> span = data.span(isRoot(root) ? peers() : 1);
        if (varies) {
            Blocks blocks = isRoot(root) ? data.blocks(peers(), span) : null;
            if (async) {
                return group().async().scatter(span, blocks, root);
            }

            group().scatter(span, blocks, root);
            return null;
        }
        if (async) {
            return group().async().scatter(span, root);
        }

        group().scatter(span, root);
        return null;
    }

    public @Nullable Request allGather(Part send, Part receive) {
        Span<Object> in = receive.span(peers());
        Span<Object> out = source(send.span(1), in);
        if (receive.varies()) {
            Blocks blocks = receive.blocks(peers(), in);
            if (async) {
                return all.async().allGather(out, in, blocks);
            }

            all.allGather(out, in, blocks);
            return null;
        }
        if (async) {
            return all.async().allGather(out, in);
        }

        all.allGather(out, in);
        return null;
    }

    public @Nullable Request allGather(Part data) {
        Span<Object> span = data.span(peers());
        if (data.varies()) {
            Blocks blocks = data.blocks(peers(), span);
            if (async) {
                return group().async().allGather(span, blocks);
            }

            group().allGather(span, blocks);
            return null;
        }
        if (async) {
            return group().async().allGather(span);
        }

        group().allGather(span);
        return null;
    }

    public @Nullable Request allToAll(Part send, Part receive) {
        Span<Object> in = receive.span(peers());
        Span<Object> out = source(send.span(peers()), in);
        if (send.varies()) {
            Blocks sent = send.blocks(peers(), out);
            Blocks received = receive.blocks(peers(), in);
            if (async) {
                return all.async().allToAll(out, sent, in, received);
            }

            all.allToAll(out, sent, in, received);
            return null;
        }
        if (async) {
            return all.async().allToAll(out, in);
        }

        all.allToAll(out, in);
        return null;
    }

    /** The {@code w} form, with the span that each peer has. */
    public @Nullable Request allToAll(IntFunction<Span<?>> send, IntFunction<Span<?>> receive) {
        List<Span<?>> out = IntStream.range(0, peers()).mapToObj(send).toList();
        List<Span<?>> in = IntStream.range(0, peers()).mapToObj(receive).toList();
        if (async) {
            return all.async().allToAll(out, in);
        }

        all.allToAll(out, in);
        return null;
    }

    public @Nullable Request neighbourAllGather(Part send, Part receive) {
        int sources = Topologies.sources(topology());
        Span<Object> in = receive.span(sources);
        Span<Object> out = source(send.span(1), in);
        if (receive.varies()) {
            Blocks blocks = receive.blocks(sources, in);
            if (async) {
                return topology().async().neighbourAllGather(out, in, blocks);
            }

            topology().neighbourAllGather(out, in, blocks);
            return null;
        }
        if (async) {
            return topology().async().neighbourAllGather(out, in);
        }

        topology().neighbourAllGather(out, in);
        return null;
    }

    public @Nullable Request neighbourAllToAll(Part send, Part receive) {
        int sources = Topologies.sources(topology());
        int destinations = Topologies.destinations(topology());
        Span<Object> in = receive.span(sources);
        Span<Object> out = source(send.span(destinations), in);
        if (send.varies()) {
            Blocks sent = send.blocks(destinations, out);
            Blocks received = receive.blocks(sources, in);
            if (async) {
                return topology().async().neighbourAllToAll(out, sent, in, received);
            }

            topology().neighbourAllToAll(out, sent, in, received);
            return null;
        }
        if (async) {
            return topology().async().neighbourAllToAll(out, in);
        }

        topology().neighbourAllToAll(out, in);
        return null;
    }

    public @Nullable Request reduce(
            @Nullable Object send,
            long from,
            @Nullable Object receive,
            long to,
            int count,
            Type type,
            Operator op,
            int root) {
        Span<Object> in = isRoot(root) ? op.operands(receive, to, count, type) : null;
        Span<Object> out = root >= 0 ? Spans.apart(op.operands(send, from, count, type), in) : null;
        if (async) {
            return all.async().reduce(out, in, op.on(type), root);
        }

        all.reduce(out, in, op.on(type), root);
        return null;
    }

    public @Nullable Request allReduce(
            Object send, long from, Object receive, long to, int count, Type type, Operator op) {
        Span<Object> in = op.operands(receive, to, count, type);
        Span<Object> out = Spans.apart(op.operands(send, from, count, type), in);
        if (async) {
            return all.async().allReduce(out, in, op.on(type));
        }

        all.allReduce(out, in, op.on(type));
        return null;
    }

    public @Nullable Request scan(Object send, long from, Object receive, long to, int count, Type type, Operator op) {
        Span<Object> in = op.operands(receive, to, count, type);
        Span<Object> out = Spans.apart(op.operands(send, from, count, type), in);
        if (async) {
            return group().async().scan(out, in, op.on(type));
        }

        group().scan(out, in, op.on(type));
        return null;
    }

    public @Nullable Request exclusiveScan(Object send, @Nullable Object receive, int count, Type type, Operator op) {
        Span<Object> in = op.operands(receive, 0, all.rank() == 0 ? 0 : count, type);
        Span<Object> out = Spans.apart(op.operands(send, 0, count, type), in);
        if (async) {
            return group().async().exclusiveScan(out, in, op.on(type));
        }

        group().exclusiveScan(out, in, op.on(type));
        return null;
    }

    public @Nullable Request reduceScatter(
            Object send, long from, Object receive, long to, int[] counts, Type type, Operator op) {
        Blocks blocks = Blocks.of(Part.each(counts, all.size(), op.perItem(type)));
        Span<Object> in = op.operands(receive, to, counts[all.rank()], type);
        Span<Object> out = Spans.apart(op.operands(send, from, total(counts), type), in);
        if (async) {
            return all.async().reduceScatter(out, blocks, in, op.on(type));
        }

        all.reduceScatter(out, blocks, in, op.on(type));
        return null;
    }

    public @Nullable Request reduceScatter(Object data, int[] counts, Type type, Operator op) {
        Blocks blocks = Blocks.of(Part.each(counts, all.size(), op.perItem(type)));
        Span<Object> span = op.operands(data, 0, total(counts), type);
        if (async) {
            return group().async().reduceScatter(span, blocks, op.on(type));
        }

        group().reduceScatter(span, blocks, op.on(type));
        return null;
    }

    public @Nullable Request reduceScatter(Object send, Object receive, int count, Type type, Operator op) {
        Span<Object> in = op.operands(receive, 0, count, type);
        Span<Object> out = Spans.apart(op.operands(send, 0, (long) count * all.size(), type), in);
        if (async) {
            return all.async().reduceScatter(out, in, op.on(type));
        }

        all.reduceScatter(out, in, op.on(type));
        return null;
    }

    /** One side may count in bytes, as a struct does, while the other has a type. */
    private static Span<Object> source(Span<Object> send, @Nullable Span<Object> receive) {
        if (receive == null) {
            return send;
        }

        boolean bytes = send.type().equals(ElementType.BYTE) || receive.type().equals(ElementType.BYTE);
        return Spans.apart(bytes ? Spans.as(send, receive.type()) : send, receive);
    }

    private long total(int[] counts) {
        return Arrays.stream(counts, 0, all.size()).asLongStream().sum();
    }

    private int peers() {
        return all instanceof Intercommunicator both ? both.remoteSize() : all.size();
    }

    private boolean isRoot(int root) {
        return root == (all instanceof Intercommunicator ? Mpi.ROOT : all.rank());
    }

    private Communicator group() {
        return Groups.single(all);
    }

    private Topological topology() {
        if (all instanceof Topological topology) {
            return topology;
        }
        throw Refusal.of(ErrorClass.TOPOLOGY, "the communicator has no neighbours; make a grid or a graph of it");
    }
}
