package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.io.File;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Expected;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.ObjectCollectives;
import org.backplane.mpi.Received;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;

/** Objects as messages. Their classes are private to this bundle, of which each embedded rank has its own copy. */
final class ObjectCases extends Topic {
    private final ObjectCollectives objects = world.objects();

    ObjectCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void arriveWithSourceAndTag() {
        for (SendMode mode : List.of(SendMode.STANDARD, SendMode.SYNCHRONOUS, SendMode.BUFFERED)) {
            Request sent = objects.startSend(drawing(rank), next, TAG, mode);
            expectEqual(
                    objects.receive(Drawing.class, Mpi.ANY_SOURCE, Mpi.ANY_TAG),
                    new Received<>(drawing(previous), previous, TAG));
            sent.await();
            world.barrier();
        }
        expectEqual(pass("é".repeat(200_000), Expected.of(String.class)), "é".repeat(200_000));
        expectEqual(pass(7, Expected.of(int.class)), 7);
        expectEqual(
                pass(new Circle[] {new Circle(1), null}, Expected.of(Circle[].class)),
                new Circle[] {new Circle(1), null});
        expectEqual(objects.tryReceive(String.class, previous, OTHER_TAG), Optional.empty());
        expectEqual(objects.tryReceive(String.class, Mpi.NO_RANK, TAG), Optional.empty());
        refused(ErrorClass.RANK, "receive", () -> objects.receive(String.class, Mpi.NO_RANK, TAG), "tryReceive");
    }

    @Case
    void plainValuesAndCollectionsNeedNoAllowing() {
        List<Object> values = Arrays.asList(
                null,
                'c',
                1L,
                new BigDecimal("1e400"),
                Duration.ofDays(1),
                Instant.EPOCH.atZone(ZoneId.of("Europe/Paris")),
                new UUID(1, 2),
                BitSet.valueOf(new long[] {5}),
                Set.of(1, 2, 3),
                Map.of("k", List.of()),
                new TreeMap<>(Map.of(1, 2)),
                new HashSet<>(IntStream.range(0, 5000).boxed().toList()),
                new ConcurrentHashMap<>(Map.of(1, 2)),
                Collections.unmodifiableList(new ArrayList<>(List.of(1))),
                Stream.of(1).toList());
        expectEqual(pass(values, Expected.listOf(Object.class)), values);
    }

    @Case
    void crossAnIntercommunicator() {
        needRanks(2);
        for (Intercommunicator across : fixture.intercommunicators()) {
            RequestSet sends = mpi.requests();
            IntStream.range(0, across.remoteSize())
                    .forEach(peer -> sends.add(across.objects().startSend("from " + rank, peer, TAG)));
            for (int peer = 0; peer < across.remoteSize(); peer++) {
                expectEqual(
                        across.objects().receive(String.class, peer, TAG).value(),
                        "from " + across.remoteGroup().process(peer));
            }
            sends.awaitAll();
        }
    }

    @Case
    void threadsNeverTakeEachOthersMessage() {
        int each = 25;
        Set<Integer> lengths = ConcurrentHashMap.newKeySet();
        Runnable receiving = () -> IntStream.range(0, each)
                .forEach(i ->
                        lengths.add(objects.receive(int[].class, previous, TAG).value().length));
        List<CompletableFuture<Void>> receivers = Stream.generate(
                        () -> CompletableFuture.runAsync(receiving, task -> new Thread(task).start()))
                .limit(3)
                .toList();
        IntStream.range(0, 3 * each).forEach(i -> objects.send(new int[i * 37], next, TAG, SendMode.BUFFERED));
        receivers.forEach(CompletableFuture::join);
        expectEqual(lengths, IntStream.range(0, 3 * each).mapToObj(i -> i * 37).collect(Collectors.toSet()));
    }

    @Case
    void collectivesMoveObjectsOfAnySize() {
        for (Communicator group : fixture.communicators().subList(0, 5)) {
            ObjectCollectives calls = group.objects();
            int root = group.size() - 1;
            boolean isRoot = group.rank() == root;
            List<Drawing> all = IntStream.range(0, group.size())
                    .mapToObj(ObjectCases::drawing)
                    .toList();
            Drawing own = all.get(group.rank());
            expectEqual(calls.broadcast(isRoot ? own : null, Drawing.class, root), all.get(root));
            expectEqual(calls.gather(own, Drawing.class, root), isRoot ? all : List.of());
            expectEqual(calls.scatter(isRoot ? all : null, Drawing.class, root), own);
            expectEqual(calls.allGather(own, Drawing.class), all);
        }
    }

    @Case
    void collectiveFailureReachesEveryRank() {
        int last = size - 1;
        Box own = new Box(rank == last ? new Object() : "fine");
        String culprit = "on rank " + last;
        refused(ErrorClass.OBJECT, "broadcast", () -> objects.broadcast(own, Box.class, last), culprit, "Serializable");
        refused(ErrorClass.OBJECT, "gather", () -> objects.gather(own, Box.class, 0), culprit, "java.lang.Object");
        refused(ErrorClass.OBJECT, "allGather", () -> objects.allGather(own, Box.class), culprit);
        refused(
                ErrorClass.OBJECT,
                "scatter",
                () -> objects.scatter(Collections.nCopies(size, own), Box.class, last),
                culprit);
        refused(ErrorClass.OBJECT, "broadcast", () -> objects.broadcast(null, Box.class, 0), "null");
        refused(ErrorClass.COUNT, "scatter", () -> objects.scatter(List.of(), Box.class, 0), "0 values");
        refused(ErrorClass.ROOT, "gather", () -> objects.gather("", String.class, size), size);
        Expected<String> strictOnOne = Expected.of(String.class).withMaxBytes(rank == 0 ? 50 : 1000);
        String text = "x".repeat(rank == last ? 100 : 1);
        refused(
                ErrorClass.OBJECT,
                "allGather",
                () -> objects.allGather(text, strictOnOne),
                "limit is 50",
                "withMaxBytes");
        refused(
                ErrorClass.OBJECT,
                "allGather",
                () -> objects.allGather(new Box(new Circle(1)), Box.class),
                "rank 0",
                "Circle");
        expectWorking(world);
    }

    @Case
    void undeclaredClassIsRefusedUntilAllowed() {
        Box box = new Box(new Circle(2));
        Expected<Box> boxes = Expected.of(Box.class);
        refusedOnArrival(box, boxes, Circle.class.getName(), "Expected.allowing");
        refusedOnArrival(new Box(new File("x")), boxes, "java.io.File");
        expectEqual(pass(box, boxes.allowing(Shape.class)), box);
        // Nothing that is named here leads to this bundle, which is therefore asked as the receiver.
        expectEqual(pass(box, Expected.of(Object.class).allowingIf(type -> true)), box);
        refusedOnArrival("text", boxes, "java.lang.String", Box.class.getName());
        refusedOnArrival(List.of(new Circle(1), "text"), Expected.listOf(Circle.class), "List<");
        expectWorking(world);
    }

    @Case
    void limitsAreKept() {
        Object deep = "core";
        for (int i = 0; i < 120; i++) {
            deep = new Box(deep);
        }
        Expected<Box> boxes = Expected.of(Box.class);
        refusedOnArrival(deep, boxes, "100 deep", "withMaxDepth");
        expectEqual(pass(deep, boxes.withMaxDepth(200)), deep);
        refusedOnArrival(deep, boxes.withMaxDepth(200).withMaxReferences(50), "50 references");
        refusedOnArrival(new Box(new int[11]), boxes.withMaxArrayLength(10), "11 elements", "withMaxArrayLength");
        refusedOnArrival(new byte[1 << 20], Expected.of(byte[].class).withMaxBytes(1000), "limit is 1000");
        expectWorking(world);
    }

    @Case
    void smallMessageCannotDeclareAHugeArray() {
        for (Object empty : List.of(new long[0], new Object[0])) {
            byte[] bytes = objects.encode(empty);
            ByteBuffer.wrap(bytes).putInt(bytes.length - Integer.BYTES, Integer.MAX_VALUE - 8);
            refused(
                    ErrorClass.OBJECT,
                    "decode",
                    () -> objects.decode(bytes, 0, bytes.length, Expected.of(Object.class)),
                    "cannot hold");
        }
    }

    @Case
    void damagedBytesGiveAnObjectOrARefusal() {
        byte[] whole = objects.encode(drawing(1));
        Expected<Drawing> drawings = Expected.of(Drawing.class);
        Random random = new Random(rank);
        for (int i = 0; i < 150; i++) {
            int length = random.nextInt(whole.length);
            refused(ErrorClass.OBJECT, "decode", () -> objects.decode(whole, 0, length, drawings), "the object");
            byte[] damaged = whole.clone();
            damaged[length] ^= (byte) (1 << random.nextInt(8));
            try {
                expect(objects.decode(damaged, 0, damaged.length, drawings) != null, "there is a drawing");
            } catch (MpiException refusal) {
                expectEqual(refusal.errorClass(), ErrorClass.OBJECT);
            }
        }
        byte[] longer = Arrays.copyOf(whole, whole.length + 3);
        refused(
                ErrorClass.OBJECT,
                "decode",
                () -> objects.decode(longer, 0, longer.length, drawings),
                "3 bytes follow");
        world.send(Span.of(new byte[9]), next, TAG, SendMode.BUFFERED);
        refused(
                ErrorClass.OBJECT,
                "receive",
                () -> objects.receive(drawings, previous, TAG),
                "corrupt",
                "rank " + previous);
        refused(
                ErrorClass.OBJECT,
                "send",
                () -> objects.send(new Box(world), next, TAG),
                "not Serializable",
                "transient");
        expectWorking(world);
    }

    /** Sends a value round the ring. */
    private <T> T pass(Object value, Expected<T> expected) {
        Request sent = objects.startSend(value, next, TAG);
        try {
            return objects.receive(expected, previous, TAG).value();
        } finally {
            sent.await();
        }
    }

    private void refusedOnArrival(Object value, Expected<?> expected, Object... words) {
        refused(ErrorClass.OBJECT, "receive", () -> pass(value, expected), words);
    }

    private static Drawing drawing(int rank) {
        List<Shape> shapes =
                IntStream.rangeClosed(0, 20 * rank).<Shape>mapToObj(Circle::new).toList();
        return new Drawing("by " + rank, Map.of(Ink.RED, List.of(new Cluster(shapes))), EnumSet.of(Ink.BLUE));
    }

    private enum Ink {
        RED {
            @Override
            public String toString() {
                return "a constant with a class of its own";
            }
        },
        BLUE
    }

    private sealed interface Shape extends Serializable {}

    private record Circle(double radius) implements Shape {}

    private record Cluster(List<Shape> parts) implements Shape {}

    private record Drawing(String title, Map<Ink, List<? extends Shape>> layers, Set<Ink> spare)
            implements Serializable {}

    private record Box(Object content) implements Serializable {}
}
