package org.backplane.ffi.ffm;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.backplane.ffi.ArrayPinning;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.testing.Fixture;
import org.backplane.ffi.testing.Jvm;

/** Checks, in a small heap, what {@link G1Pinning} assumes of HotSpot. */
public final class PinningStress {
    private static final List<Thread.Builder> THREADS =
            List.of(Thread.ofPlatform().daemon(), Thread.ofVirtual());

    private static volatile byte[] garbage;

    private final Ffi ffi;
    private final ArrayPinning pinning;
    private final Fixture fixture;

    private PinningStress(Ffi ffi, String library) {
        this.ffi = ffi;
        this.pinning = ffi.pinning().orElseThrow();
        this.fixture = ffi.open(library).bind(Fixture.class);
    }

    public static void main(String[] args) throws Exception {
        Ffi ffi = new FfmFfi();
        if (ffi.pinning().isEmpty()) {
            System.out.println("absent");
            return;
        }
        PinningStress stress = new PinningStress(ffi, args[0]);
        for (int length : new int[] {3, 20_000, 1_000_000}) {
            for (Thread.Builder pinner : THREADS) {
                for (Thread.Builder unpinner : THREADS) {
                    stress.writeAfterCollections(length, pinner, unpinner);
                }
            }
        }
        stress.raceOverManyArrays();
        System.out.println("exact");
    }

    /** One of two pins is undone before C waits. */
    private void writeAfterCollections(int length, Thread.Builder pinner, Thread.Builder unpinner) throws Exception {
        int[] array = new int[length];
        Arrays.fill(array, 1);
        long address = start(pinner, () -> pinning.pin(array)).get();
        require(pinning.pin(array) == address, "A second pin gave another address");
        unpinOn(unpinner, array, address);

        ByteBuffer flag = ByteBuffer.allocateDirect(4).order(ByteOrder.nativeOrder());
        FutureTask<?> call = start(Thread.ofPlatform().daemon(), () -> {
            fixture.blockThenFill(ffi.address(flag), address, length, 7);
            return null;
        });
        Jvm.await("the call to block", () -> flag.getInt(0) == 1);
        for (int i = 0; i < 6000; i++) {
            garbage = new byte[10_000];
        }
        System.gc();
        flag.putInt(0, 2);
        call.get();
        require(IntStream.range(0, length).allMatch(i -> array[i] == 8 + i), "The array missed what C wrote");
        unpinOn(unpinner, array, address);
    }

    /**
     * Overfills the table from several threads, some of which change their carrier while they hold a pin. Arrays of
     * several times the heap's size pass through, so pins that were not undone would exhaust it.
     */
    private void raceOverManyArrays() throws Exception {
        List<FutureTask<Object>> racers = IntStream.range(0, 6)
                .mapToObj(racer -> start(THREADS.get(racer % 2), this::race))
                .toList();
        for (FutureTask<Object> racer : racers) {
            System.gc();
            racer.get();
        }
    }

    private Object race() {
        int[][] arrays = new int[500][];
        for (int round = 1; round <= 30_000; round++) {
            int index = round % arrays.length;
            if (arrays[index] == null || round % 3 == 0) {
                arrays[index] = new int[1000];
            }
            long address = pinning.pin(arrays[index]);
            garbage = new byte[1000];
            if (round % 64 == 0) {
                Thread.yield();
            }
            fixture.store(address + 999 * Integer.BYTES, round);
            pinning.unpin(arrays[index], address);
            require(arrays[index][999] == round, "The array moved while it was pinned");
        }
        return arrays;
    }

    private void unpinOn(Thread.Builder thread, int[] array, long address) throws Exception {
        thread.start(() -> pinning.unpin(array, address)).join();
    }

    private static <T> FutureTask<T> start(Thread.Builder thread, Callable<T> action) {
        FutureTask<T> task = new FutureTask<>(action);
        thread.start(task);
        return task;
    }

    private static void require(boolean condition, String failure) {
        if (!condition) {
            throw new AssertionError(failure);
        }
    }
}
