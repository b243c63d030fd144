package org.backplane.mpi;

import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;

/**
 * The part of a {@link ParallelFile} that one rank sees (section 13.3): the elements of a layout, which repeats without
 * end, one extent apart. Positions count the units of that part, and leave its gaps out.
 *
 * @param displacement the offset in the file, in bytes, of the first copy's origin
 * @param unit what a position counts and every access is made of, usually one element (MPI's {@code etype})
 * @param layout whole units, in rising order, at no negative offset and not reaching into the next copy. It may be
 *     empty on a rank that has no part in the file.
 * @param representation how elements are stored
 */
public record FileView(long displacement, Layout<?> unit, Layout<?> layout, Representation representation) {
    /** Every byte of the file, which is the view of a file that has just been opened. */
    public static final FileView BYTES = of(0, Layout.of(ElementType.BYTE));

    /** How elements are stored in a file (section 13.5). Each takes as many bytes as in memory. */
    public enum Representation {
        /** As in memory. */
        NATIVE,
        /** As the implementation likes, which here is as in memory. */
        INTERNAL,
        /** Big-endian, as {@link java.io.DataOutput} writes them. It is for primitive types, and structs of them. */
        EXTERNAL32
    }

    /** A view whose unit is one element of the layout, stored as in memory. */
    public static FileView of(long displacement, Layout<?> layout) {
        return new FileView(displacement, Layout.of(layout.type()), layout, Representation.NATIVE);
    }

    /** The same view of elements that are stored in another way. */
    public FileView in(Representation other) {
        return new FileView(displacement, unit, layout, other);
    }

    /** The extent that a layout has in the file ({@code MPI_File_get_type_extent}). */
    public long extentOf(Layout<?> type) {
        return type.extent();
    }
}
