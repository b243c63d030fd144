package mpi;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Refusal;
import org.backplane.mpi.compat.Type;
import org.jspecify.annotations.Nullable;

/** The layout of an item in an array. Sizes, bounds and the arguments of the {@code H} forms count array elements. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Datatype {
    static final int NULL = 0;
    static final int PACKED = 9;
    static final int OBJECT = 12;
    private static final int MARKER = -1;

    /** The number of the basic type that this is made of. */
    public final int baseType;

    /** For objects it is a layout of ints, which stand for their places in the array. */
    private final @Nullable Type type;

    /** Makes a null datatype. */
    public Datatype() {
        this(null, NULL);
    }

    private Datatype(@Nullable Type type, int baseType) {
        this.type = type;
        this.baseType = baseType;
    }

    static Datatype basic(ElementType<?> element, int baseType) {
        return new Datatype(baseType == NULL ? null : Type.of(element), baseType);
    }

    static Datatype marker() {
        return new Datatype(Type.of(ElementType.BYTE).derive(one -> one.contiguous(0)), MARKER);
    }

    public int getType() {
        return baseType;
    }

    /** The bytes of an item's data, or 0 where that is not fixed. */
    public int getByteSize() {
        return baseType == OBJECT || baseType == PACKED ? 0 : Size() * width();
    }

    public int Extent() {
        return inBase(Layout::extent);
    }

    public int Size() {
        return inBase(Layout::size);
    }

    public int Lb() {
        return inBase(Layout::lowerBound);
    }

    public int Ub() {
        return Lb() + Extent();
    }

    /** Only checks the handle: a type can be used as soon as it is made. */
    public void Commit() {
        MPI.run(this::type);
    }

    /** As {@link #Commit()}: a type holds nothing but Java memory. */
    public void free() {
        Commit();
    }

    /** Does nothing: there is nothing to release. MPJ Express has made it public, so programs may call it. */
    @Override
    @SuppressWarnings({"deprecation", "removal", "Finalize", "checkstyle:NoFinalizer"})
    public void finalize() {}

    public static Datatype Contiguous(int count, Datatype oldtype) {
        return oldtype.derive(old -> old.contiguous(count));
    }

    public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype) {
        return oldtype.derive(old -> old.vector(count, blocklength, stride));
    }

    public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype) {
        return oldtype.derive(old -> old.vectorInBytes(count, blocklength, oldtype.bytes(stride)));
    }

    public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
        return oldtype.derive(old -> old.indexed(Type.longs(blocklengths, 1), Type.longs(displacements, 1)));
    }

    public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype) {
        return oldtype.derive(
                old -> old.indexedInBytes(Type.longs(blocklengths, 1), Type.longs(displacements, oldtype.width())));
    }

    /** Blocks of types that have one base type. {@link MPI#LB} and {@link MPI#UB} set the bounds. */
    public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types) {
        return MPI.call(() -> {
            int[] blocks = IntStream.range(0, types.length)
                    .filter(i -> types[i].baseType != MARKER)
                    .toArray();
            if (Arrays.stream(blocks).map(i -> types[i].baseType).distinct().count() != 1) {
                throw new MPIException("the types of a struct must have one base type, since it lies in one array");
            }

            Datatype model = types[blocks[0]];
            Type struct = Type.struct(
                    Arrays.stream(blocks).map(i -> blocklengths[i]).toArray(),
                    Arrays.stream(blocks)
                            .mapToLong(i -> model.bytes(displacements[i]))
                            .toArray(),
                    Arrays.stream(blocks).mapToObj(i -> types[i].type()).toList());
            Datatype plain = new Datatype(struct, model.baseType);
            int lb = marks(MPI.LB, displacements, types).min().orElse(plain.Lb());
            int ub = marks(MPI.UB, displacements, types).max().orElse(plain.Ub());
            return blocks.length == types.length
                    ? plain
                    : plain.derive(all -> all.resized(model.bytes(lb), model.bytes(ub - lb)));
        });
    }

    boolean isObjects() {
        return baseType == OBJECT;
    }

    Type type() {
        return Refusal.ifNull(type, ErrorClass.TYPE, "datatype");
    }

    /** The bytes of some array elements. */
    long bytes(int elements) {
        return (long) elements * width();
    }

    /** A receive may offer more than its array has from the offset, which in MPJ Express only a long message shows. */
    static int room(Object buf, int offset, int count) {
        return buf != null && buf.getClass().isArray() && count > 0
                ? Math.min(count, Math.max(Array.getLength(buf) - offset, 1))
                : count;
    }

    Span<Object> received(Object buf, int offset, int count) {
        return span(buf, offset, room(buf, offset, count));
    }

    Span<Object> span(Object buf, int offset, int count) {
        return type().span(buf, bytes(offset), count);
    }

    /** As {@link #span}. A buffer of packed data is sent with all that it holds, whatever the count. */
    Span<Object> sent(Object buf, int offset, int count) {
        return buf instanceof mpjbuf.Buffer packed ? Packed.contents(packed) : span(buf, offset, count);
    }

    /** The indices in an array of the elements of some items. */
    int[] places(int offset, int count) {
        Layout<?> all = type().layout().contiguous(count);
        return IntStream.range(0, Math.toIntExact(all.size() / width()))
                .map(i -> offset + (int) (all.shape().offsetOf(bytes(i)) / width()))
                .toArray();
    }

    private int width() {
        return type().element().bytes();
    }

    private static IntStream marks(Datatype marker, int[] displacements, Datatype[] types) {
        return IntStream.range(0, types.length)
                .filter(i -> types[i].equals(marker))
                .map(i -> displacements[i]);
    }

    private Datatype derive(UnaryOperator<Layout<?>> change) {
        return new Datatype(MPI.call(() -> type().derive(change)), baseType);
    }

    private int inBase(Function<Layout<?>, Long> bytes) {
        return MPI.call(() -> Math.toIntExact(bytes.apply(type().layout()) / width()));
    }
}
