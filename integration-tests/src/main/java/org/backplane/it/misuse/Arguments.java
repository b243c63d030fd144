package org.backplane.it.misuse;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Consumer;
import org.backplane.gpu.Commands;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Launch;
import org.backplane.gpu.Source;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Attribute;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Complex;
import org.backplane.mpi.Edge;
import org.backplane.mpi.Expected;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FileView;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Group;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.WindowOp;
import org.jspecify.annotations.Nullable;

/** Makes the arguments of a call. Most are plausible, so that the wrong ones are not all stopped by the first check. */
final class Arguments {
    /** What a kernel does with its arguments is not checked, so this one does nothing. */
    static final Source IDLE = Source.portable("KERNEL void idle(GLOBAL int *cells, int value) {}");

    private static final int ODD_ONE_IN = 6;
    private static final long HUGE = 1L << 62;
    private static final Attribute<Object> KEY = Attribute.named("key");
    private static final Reduction OWN = UserReduction.ofInts(Integer::sum);
    private static final Reduction THROWING = UserReduction.ofInts((earlier, later) -> {
        throw new ArithmeticException("on purpose");
    });

    private final Random random;
    private final Pool pool;
    private final Stock stock;
    private final Path folder;

    // What the spans of the present call have in common, unless they are odd.
    private ElementType<?> element = ElementType.INT;
    private int count;
    private boolean onDevice;

    Arguments(Random random, Pool pool, Stock stock, Path folder) {
        this.random = random;
        this.pool = pool;
        this.stock = stock;
        this.folder = folder;
    }

    @Nullable
    Object[] of(Method method) {
        element = random.nextInt(4) > 0 ? ElementType.INT : anyElement();
        count = any(0, 1, 1, 1, 4, 4, 4, Stock.MOST_ELEMENTS / 2);
        onDevice = method.getDeclaringClass().getPackageName().endsWith("gpu");
        // Sizes that a machine could grant would fill its memory or its disk.
        boolean reserves = method.getName().matches("allocate.*|sharedWindow|resize|preallocate");
        Type[] types = method.getGenericParameterTypes();
        @Nullable Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
            arguments[i] = make(types[i], method.getParameterTypes()[i]);
            if (reserves
                    && arguments[i] instanceof Long size
                    && size > Stock.MOST_ELEMENTS
                    && (size < HUGE || method.getName().equals("preallocate"))) {
                arguments[i] = 3L;
            }
        }
        return arguments;
    }

    private @Nullable Object make(Type generic, Class<?> type) {
        boolean odd = random.nextInt(ODD_ONE_IN) == 0;
        if (type.isPrimitive()) {
            return primitive(type, odd);
        }
        return odd && random.nextInt(8) == 0 ? null : object(generic, type, odd);
    }

    private Object primitive(Class<?> type, boolean odd) {
        return switch (type.getName()) {
            case "int" ->
                odd
                        ? any(
                                -1,
                                -2,
                                1,
                                2,
                                Integer.MAX_VALUE,
                                Integer.MIN_VALUE,
                                Mpi.ANY_SOURCE,
                                Mpi.ANY_TAG,
                                Mpi.NO_RANK,
                                Mpi.ROOT)
                        : Integer.valueOf(0);
            case "long" ->
                odd
                        ? any(-1L, 1L << 31, (1L << 32) + 1, HUGE, Long.MAX_VALUE, Long.MIN_VALUE)
                        : any(0L, 0L, 1L, 4L, 64L);
            case "float" -> Float.valueOf(Float.NaN);
            case "double" -> Double.valueOf(-0.5);
            default -> Boolean.valueOf(random.nextBoolean());
        };
    }

    private Object object(Type generic, Class<?> type, boolean odd) {
        if (type.isArray()) {
            return array(type.getComponentType(), odd);
        } else if (type.isEnum()) {
            return any(type.getEnumConstants());
        } else if (Collection.class.isAssignableFrom(type)) {
            Type member = ((ParameterizedType) generic).getActualTypeArguments()[0];
            List<Object> members = new ArrayList<>();
            for (int left = odd ? random.nextInt(4) : 1; left > 0; left--) {
                members.add(object(member, erased(member), random.nextInt(ODD_ONE_IN) == 0));
            }
            return members;
        } else if (type == Span.class) {
            return span(odd);
        } else if (Api.TYPES.contains(type)) {
            Object handle = pool.pick(type);
            return handle == null || (odd && random.nextBoolean()) ? impostor(type) : handle;
        }
        return odd ? oddValue(type) : value(type);
    }

    private Object value(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "Object" -> 7;
            case "String" -> "idle";
            case "Class" -> Integer.class;
            case "Expected" -> Expected.of(Integer.class);
            case "Map" -> Map.of();
            case "Duration" -> any(Duration.ZERO, Duration.ofNanos(1000));
            case "Path" -> folder.resolve("file" + random.nextInt(3));
            case "ElementType" -> element;
            case "Layout" -> Layout.of(element).vector(Math.min(count, 4), 1, 2);
            case "Reduction" -> any(Op.SUM, Op.MAX, OWN);
            case "Blocks" -> Blocks.of((long) count);
            case "Group" -> Group.of(0);
            case "Axis" -> new Axis(1, random.nextBoolean());
            case "GraphTopology" -> GraphTopology.of(new int[] {0});
            case "Neighbours" -> Neighbours.of(0);
            case "Edge" -> new Edge(0, 0);
            case "FileView" ->
                any(FileView.BYTES, FileView.of(8, Layout.of(element).vector(2, 1, 3)));
            case "Attribute" -> KEY;
            case "ComputeLevel" -> new ComputeLevel(9, 0);
            case "Source" -> IDLE;
            case "Grid" -> Grid.covering(random.nextInt(3), 1);
            case "Consumer" -> steps();
            default -> throw new AssertionError("add a way to make arguments of " + type);
        };
    }

    private Object oddValue(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "Object" -> any("text", 2.5, (byte) 1, new Object(), span(true));
            case "String" -> any("", "a\0b", "é".repeat(300));
            case "Class" -> any(String.class, int.class, Object.class);
            case "Map" ->
                any(Map.of("", ""), Map.of("a\0", "b"), Map.of("key", "v".repeat(5000)), Map.of("no_locks", "?"));
            case "Duration" -> any(Duration.ofSeconds(Long.MIN_VALUE), Duration.ofSeconds(Long.MAX_VALUE));
            case "Path" ->
                any(folder, folder.resolve("no/such"), folder.resolve("n".repeat(300)), folder.resolve("a:b"));
            case "ElementType" -> anyElement();
            case "Layout" -> oddLayout();
            case "Reduction" -> any(any(Op.values()), any(WindowOp.values()), THROWING, new Reduction() {});
            case "Blocks" ->
                any(Blocks.of(1L, 1L), Blocks.of(0L), Blocks.of(1L << 32), Blocks.at(new long[] {1}, new long[] {
                    1L << 32
                }));
            case "Group" -> any(Group.EMPTY, Group.of(1), Group.of(0, Integer.MAX_VALUE));
            case "Axis" -> Axis.periodic(any(2, 1 << 16, Integer.MAX_VALUE));
            case "GraphTopology" ->
                any(
                        GraphTopology.of(new int[0]),
                        GraphTopology.of(new int[] {0, 0}),
                        GraphTopology.of(new int[] {1}, new int[] {0}));
            case "Neighbours" ->
                any(
                        Neighbours.of(),
                        Neighbours.of(1),
                        Neighbours.of(0, 0),
                        Neighbours.weighted(new int[1], new int[1]));
            case "Edge" -> any(new Edge(0, 1), new Edge(5, 0));
            case "FileView" -> FileView.of(any(0L, 1L, HUGE), oddLayout());
            case "Source" -> any(Source.ptx("nonsense"), Source.cubin(new byte[3]));
            case "Grid" ->
                any(
                        Grid.of(Extent.of(1), Extent.of(Integer.MAX_VALUE)),
                        Grid.of(Extent.of(1), new Extent(1 << 16, 1 << 16, 1)),
                        Grid.covering(1, 1).withSharedBytes(Integer.MAX_VALUE));
            default -> value(type);
        };
    }

    private Object array(Class<?> member, boolean odd) {
        if (member == FileMode.class && !odd) {
            return new FileMode[] {FileMode.READ, FileMode.WRITE, FileMode.CREATE};
        } else if (member == Object.class && !odd) {
            return new Object[] {stock.span(ElementType.INT, 4, true), 7};
        } else if (member == byte.class) {
            return new byte[random.nextInt(3)];
        }
        Object array = Array.newInstance(member, odd ? random.nextInt(4) : member.isEnum() ? 0 : 1);
        for (int i = 0; i < Array.getLength(array); i++) {
            boolean oddMember = random.nextInt(ODD_ONE_IN) == 0;
            Array.set(
                    array, i, member.isPrimitive() ? primitive(member, oddMember) : object(member, member, oddMember));
        }
        return array;
    }

    private Span<?> span(boolean odd) {
        boolean device = random.nextInt(16) < (onDevice ? 12 : 1);
        if (!odd) {
            return stock.span(element, count, device);
        }
        return switch (random.nextInt(6)) {
            case 0 -> stock.span(element, count, device).asReadOnly();
            case 1 -> stock.span(anyElement(), count, device);
            case 2 -> stock.span(element, Math.abs(count + any(-1, 1, 100)) / 2, device);
            case 3 -> selection(Span.allocate(element, 2L * count + 1));
            default ->
                onDevice && pool.pick(DeviceAllocation.class) instanceof DeviceAllocation<?> own
                        ? pool.add(own.span(), own)
                        : (Span<?>) Objects.requireNonNull(pool.pick(Span.class));
        };
    }

    private <T> Span<T> selection(Span<T> whole) {
        return whole.select(Layout.of(whole.type()).vector(count, 1, any(0, 2)));
    }

    private Layout<?> oddLayout() {
        Layout<?> one = Layout.of(anyElement());
        return any(
                one.contiguous(0),
                one.vector(3, 1, -1),
                one.vector(2, 2, 1),
                one.vector(2, 1, 1L << 40),
                one.shifted(1));
    }

    private ElementType<?> anyElement() {
        return any(ElementType.BYTE, ElementType.BOOLEAN, ElementType.DOUBLE, Indexed.SHORT, Complex.FLOAT);
    }

    /** Steps that let their recorder escape. */
    private Consumer<Commands> steps() {
        Span<Integer> target = stock.span(ElementType.INT, 4, random.nextInt(8) > 0);
        return commands -> pool.add(commands, commands).fill(target, 1);
    }

    private static Object impostor(Class<?> type) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
            if (method.getName().equals("toString")) {
                return "an impostor";
            }
            if (type == Kernel.class) {
                // A launch asks any kernel to bind itself.
                return impostor(Launch.class);
            }
            throw new AssertionError("the implementation has trusted an impostor's " + method.getName());
        });
    }

    private static Class<?> erased(Type type) {
        if (type instanceof WildcardType wildcard) {
            return erased(wildcard.getUpperBounds()[0]);
        }
        return type instanceof ParameterizedType generic
                ? erased(generic.getRawType())
                : type instanceof Class<?> plain ? plain : Object.class;
    }

    @SafeVarargs
    private <T> T any(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
