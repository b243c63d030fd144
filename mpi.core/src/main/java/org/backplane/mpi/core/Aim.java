package org.backplane.mpi.core;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Primitive;
import org.backplane.memory.spi.Shape;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.WindowOp;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** How the verbs of an epoch find the target's elements, and the checks of an operation against that. */
final class Aim {
    final Scope scope;

    /** Null if spans may have any type. */
    private final @Nullable ElementType<?> type;

    /** The bytes that an index counts. */
    private final int unit;

    private final long lastIndex;

    private final @Nullable Layout<?> layout;

    /** Whether the layout has passed {@link #isUniform}, which is looked into only if it matters. */
    private boolean uniform;

    Aim(Scope scope, @Nullable ElementType<?> type, @Nullable Layout<?> layout) {
        this.scope = scope;
        this.type = type;
        this.unit = type == null ? 1 : type.bytes();
        this.lastIndex = WindowMaking.MOST_BYTES / unit;
        this.layout = layout;
    }

    Aim untyped() {
        return new Aim(scope, null, layout);
    }

    Aim through(Layout<?> selection) {
        return new Aim(scope, type, Objects.requireNonNull(selection, "layout"));
    }

    // Each of these fills in the scope's reach, and returns whether there is anything to do.

    boolean put(Span<?> data, int target, long index) {
        scope.reach.data = data;
        return locate(data, "data", target, index, false);
    }

    boolean get(Span<?> result, int target, long index) {
        Checks.writable(result, "result");
        scope.reach.result = result;
        return locate(result, "result", target, index, false);
    }

    boolean accumulate(Span<?> data, int target, long index, Reduction op) {
        if (op == WindowOp.NO_OP) {
            throw new Failure(ErrorClass.OP, "op NO_OP only reads; use it with getAccumulate or fetchAndOp");
        }
        scope.reach.op = checked(op, data.type());
        scope.reach.data = data;
        return locate(data, "data", target, index, true);
    }

    boolean getAccumulate(Span<?> data, Span<?> result, int target, long index, Reduction op) {
        Checks.writable(result, "result");
        scope.reach.op = checked(op, result.type());
        scope.reach.data = op == WindowOp.NO_OP ? null : beside(data, "data", result);
        scope.reach.result = result;
        return locate(result, "result", target, index, true);
    }

    boolean compareAndSwap(Span<?> data, Span<?> expected, Span<?> result, int target, long index) {
        Checks.writable(single(result), "result");
        Primitive primitive = result.type().primitive();
        if (primitive == null || primitive.isFloating()) {
            throw new Failure(
                    ErrorClass.TYPE, "MPI cannot compare and swap " + result.type() + " elements; use an integer type");
        }
        if (layout != null) {
            throw new Failure(
                    ErrorClass.TYPE, "MPI cannot compare and swap through a layout; give the element's index");
        }
        scope.reach.data = beside(data, "data", result);
        scope.reach.expected = beside(expected, "expected", result);
        scope.reach.result = result;
        return locate(result, "result", target, index, true);
    }

    static Span<?> single(Span<?> result) {
        if (result.count() != 1) {
            throw Checks.span(ErrorClass.COUNT, "result", result, "must have one element; slice it");
        }
        return result;
    }

    private boolean locate(Span<?> span, String argument, int target, long index, boolean atomic) {
        if (type != null && span.type() != type) {
            throw Checks.span(
                    ErrorClass.TYPE, argument, span, "is not of the window's type " + type + "; use untyped()");
        }
        long low = 0;
        long bytes = span.bytes();
        if (layout != null) {
            checkLayout(layout, span, argument, atomic);
            low = layout.trueLowerBound();
            bytes = layout.trueExtent();
        }
        if (target == Mpi.NO_RANK) {
            return false;
        }
        scope.cover(target);
        long displacement = index * unit;
        if (index < 0 || index > lastIndex || !holds(target, displacement + low, bytes)) {
            throw outside(span, target, index);
        }
        int misaligned = span.type().alignment() - 1;
        if (atomic && ((scope.window.handle.alignment(target) + displacement) & misaligned) != 0) {
            throw new Failure(
                    ErrorClass.RANGE,
                    "index " + index + " of rank " + target + " is not aligned for an atomic access to " + span.type()
                            + " elements; keep them at multiples of " + (misaligned + 1) + " bytes");
        }
        if (bytes == 0) {
            return false;
        }
        scope.use();
        scope.reach.layout = layout;
        scope.reach.target = target;
        scope.reach.displacement = displacement;
        return true;
    }

    private boolean holds(int target, long first, long bytes) {
        AbstractWindow<?> window = scope.window;
        return first >= 0
                && (window.type != null
                        ? bytes <= window.handle.bytes(target) - first
                        : bytes == 0 || scope.passage.isAttached(target, first, bytes));
    }

    private void checkLayout(Layout<?> selection, Span<?> span, String argument, boolean atomic) {
        if (span.type() != selection.type() || span.count() != selection.count()) {
            throw Checks.span(
                    span.type() != selection.type() ? ErrorClass.TYPE : ErrorClass.COUNT,
                    argument,
                    span,
                    "does not match " + selection + "; give it that type and count");
        }
        if (atomic && !uniform) {
            if (!isUniform(selection.shape(), span.type(), Collections.newSetFromMap(new IdentityHashMap<>()))) {
                throw new Failure(
                        ErrorClass.TYPE,
                        "MPI cannot accumulate through " + selection + "; use one of aligned elements of one type");
            }
            uniform = true;
        }
    }

    /** Whether every element has one type, and lies at a multiple of its alignment. */
    private static boolean isUniform(Shape shape, ElementType<?> element, Set<Shape> seen) {
        if (!seen.add(shape)) {
            return true;
        }
        int alignment = element.alignment();
        if (shape instanceof Shape.Repeat repeat) {
            return (repeat.count() < 2 || repeat.stride() % alignment == 0) && isUniform(repeat.part(), element, seen);
        }
        if (shape instanceof Shape.Listing listing) {
            return IntStream.range(0, listing.blocks())
                    .allMatch(block -> listing.offset(block) % alignment == 0
                            && (listing.length(block) < 2 || listing.part(block).extent() % alignment == 0)
                            && isUniform(listing.part(block), element, seen));
        }
        return shape instanceof Shape.Resized resized
                ? isUniform(resized.part(), element, seen)
                : ((Shape.Element) shape).type() == element;
    }

    private static Reduction checked(@Nullable Reduction op, ElementType<?> element) {
        if (!(op instanceof Op) && !(op instanceof WindowOp)) {
            throw new Failure(ErrorClass.OP, "op is " + op + "; a window takes only the constants of Op and WindowOp");
        }
        WireType wire = WireType.of(element);
        if (wire == WireType.OPAQUE) {
            throw new Failure(ErrorClass.TYPE, "MPI has no atomic access to " + element + " elements; use put and get");
        }
        if (op instanceof Op predefined && !wire.supports(predefined)) {
            throw Checks.undefined(predefined, element);
        }
        return op;
    }

    /** Checks a span that is read while the result is written. */
    private static Span<?> beside(Span<?> span, String argument, Span<?> result) {
        if (span.type() != result.type() || span.count() != result.count()) {
            throw Checks.span(
                    span.type() != result.type() ? ErrorClass.TYPE : ErrorClass.COUNT,
                    argument,
                    span,
                    "does not match the result (" + result + "); give both one type and count");
        }
        if (span.overlaps(result)) {
            throw Checks.span(ErrorClass.BUFFER, argument, span, "overlaps the result; keep them apart");
        }
        return span;
    }

    private Failure outside(Span<?> span, int target, long index) {
        AbstractWindow<?> window = scope.window;
        String access = layout != null
                ? "an access through " + layout
                : "an access to " + span.count() + " " + span.type() + (span.count() == 1 ? " element" : " elements");
        return new Failure(
                ErrorClass.RANGE,
                window.type == null
                        ? access + " at address " + index + " does not lie in a span that rank " + target
                                + " has attached; use an address from its attach, before it detaches"
                        : access + " at index " + index + " lies outside the window of rank " + target + ", which has "
                                + window.handle.bytes(target) / unit + (type == null ? " bytes" : " elements")
                                + "; stay within those");
    }
}
