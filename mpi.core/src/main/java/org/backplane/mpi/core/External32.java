package org.backplane.mpi.core;

import java.nio.ByteOrder;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.spi.Shape;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/**
 * The portable representation (section 13.5.2), in which each of Java's primitives keeps its size and is big-endian.
 */
final class External32 {
    private External32() {}

    static void check(ElementType<?> type) {
        if (type.primitive() == null) {
            throw new Failure(
                    ErrorClass.TYPE,
                    "EXTERNAL32 cannot store " + type + " elements; view them as a primitive type, or as a struct");
        }
    }

    static void check(Shape unit) {
        widths(unit).forEach(width -> {});
    }

    /**
     * Converts packed bytes either way. Their types are those of the view's unit, unless that is one byte.
     *
     * @param type the element type of the user's span
     */
    static void convert(byte[] bytes, Layout<?> unit, ElementType<?> type) {
        if (ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN) {
            return;
        }
        int[] widths = unit.size() == 1
                ? new int[] {type.bytes()}
                : widths(unit.shape()).toArray();
        for (int at = 0, field = 0; at < bytes.length; field = field + 1 == widths.length ? 0 : field + 1) {
            for (int low = at, high = at + widths[field] - 1; low < high; low++, high--) {
                byte kept = bytes[low];
                bytes[low] = bytes[high];
                bytes[high] = kept;
            }
            at += widths[field];
        }
    }

    /** The size of each element, in order. */
    private static IntStream widths(Shape shape) {
        if (shape.size() == 0) {
            return IntStream.empty();
        }
        if (shape instanceof Shape.Element element) {
            check(element.type());
            return IntStream.of(element.type().bytes());
        }
        if (shape instanceof Shape.Repeat repeat) {
            return widths(repeat.part(), repeat.count());
        }
        if (shape instanceof Shape.Listing listing) {
            return IntStream.range(0, listing.blocks())
                    .flatMap(block -> widths(listing.part(block), listing.length(block)));
        }
        return widths(((Shape.Resized) shape).part());
    }

    private static IntStream widths(Shape part, long copies) {
        return IntStream.range(0, part.size() == 0 ? 0 : (int) copies).flatMap(copy -> widths(part));
    }
}
