package mpi;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Part;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Type;
import org.jspecify.annotations.Nullable;

/**
 * The layout of an item. Sizes and bounds are counted in elements of the base type, which for a struct or a pair is a
 * byte. Arguments in bytes are those of the {@code H} forms, of a struct and of a resized type.
 */
public final class Datatype implements Freeable, Cloneable {
    final ElementType<?> base;
    private final Keyed attributes = new Keyed();
    private @Nullable Type type;
    private String name;
    private boolean predefined;

    Datatype(@Nullable Type type, ElementType<?> base, String name) {
        this.type = type;
        this.base = base;
        this.name = name;
    }

    static Datatype basic(ElementType<?> element, ElementType<?> base, String name) {
        Datatype basic = new Datatype(Type.of(element), base, name);
        basic.predefined = true;
        return basic;
    }

    public int getLb() throws MPIException {
        return inBase(() -> type().layout().lowerBound());
    }

    public int getExtent() throws MPIException {
        return inBase(() -> type().layout().extent());
    }

    public int getTrueLb() throws MPIException {
        return inBase(() -> type().layout().trueLowerBound());
    }

    public int getTrueExtent() throws MPIException {
        return inBase(() -> type().layout().trueExtent());
    }

    public int getSize() throws MPIException {
        return inBase(() -> type().size());
    }

    /** Only checks the handle: a type can be used as soon as it is made. */
    public void commit() throws MPIException {
        MPI.run(this::type);
    }

    @Override
    public void free() throws MPIException {
        commit();
        if (predefined) {
            throw MPI.COMM_WORLD.handler.raise(MPI.ERR_TYPE, name + " is predefined, and cannot be freed");
        }

        type = null;
    }

    public boolean isNull() {
        return type == null;
    }

    @Override
    public Datatype clone() {
        Datatype copy = new Datatype(type, base, "Dup " + name);
        attributes.copyTo(copy.attributes);
        return copy;
    }

    public Datatype dup() throws MPIException {
        commit();
        return clone();
    }

    public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
        return oldType.derive(old -> old.contiguous(count));
    }

    public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return oldType.derive(old -> old.vector(count, blockLength, stride));
    }

    public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType) throws MPIException {
        return oldType.derive(old -> old.vectorInBytes(count, blockLength, stride));
    }

    public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return oldType.derive(old -> old.indexed(Type.longs(blockLengths, 1), Type.longs(displacements, 1)));
    }

    public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
            throws MPIException {
        return oldType.derive(old -> old.indexedInBytes(Type.longs(blockLengths, 1), Type.longs(displacements, 1)));
    }

    public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types) throws MPIException {
        Type struct = MPI.call(() -> Type.struct(
                blockLengths,
                Type.longs(displacements, 1),
                Arrays.stream(types).map(Datatype::type).toList()));
        return new Datatype(struct, ElementType.BYTE, "");
    }

    public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
        return oldType.derive(old -> old.resized(lb, extent));
    }

    public void setName(String name) throws MPIException {
        commit();
        this.name = name;
    }

    public String getName() throws MPIException {
        return name;
    }

    public static int createKeyval() throws MPIException {
        return Keyed.createKey();
    }

    public static void freeKeyval(int keyval) throws MPIException {
        Keyed.freeKey(keyval);
    }

    public void setAttr(int keyval, @Nullable Object value) throws MPIException {
        attributes.set(keyval, value, MPI.COMM_WORLD.handler);
    }

    public @Nullable Object getAttr(int keyval) throws MPIException {
        return attributes.get(keyval, MPI.COMM_WORLD.handler);
    }

    public void deleteAttr(int keyval) throws MPIException {
        attributes.delete(keyval, MPI.COMM_WORLD.handler);
    }

    Type type() {
        return Refusal.ifNull(type, ErrorClass.TYPE, "datatype");
    }

    Span<Object> span(@Nullable Object buffer, int count) {
        return type().span(buffer, 0, count);
    }

    static Part part(@Nullable Object buffer, int count, @Nullable Datatype type) {
        return Part.even(buffer, 0, count, type == null ? null : type.type);
    }

    static Part part(
            @Nullable Object buffer, int @Nullable [] counts, int @Nullable [] displacements, @Nullable Datatype type) {
        return Part.varying(buffer, 0, counts, displacements, type == null ? null : type.type);
    }

    private Datatype derive(UnaryOperator<Layout<?>> change) throws MPIException {
        return new Datatype(MPI.call(() -> type().derive(change)), base, "");
    }

    private int inBase(Supplier<Long> bytes) throws MPIException {
        return MPI.call(() -> Math.toIntExact(bytes.get() / base.bytes()));
    }
}
