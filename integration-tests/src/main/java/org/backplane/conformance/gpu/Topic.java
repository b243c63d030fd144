package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.backplane.gpu.Commands;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Event;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.GpuException;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** What the classes of cases share. What these methods make is closed when the case ends. */
abstract class Topic {
    static final Source KERNELS = Source.portable("""
            DEVICE float twice(float x) { return 2 * x; }

            KERNEL void scale(GLOBAL const float *x, GLOBAL float *y, float a, int count) {
                long i = global_index(0);
                if (i < count) y[i] += a * twice(x[i]);
            }

            KERNEL void place(GLOBAL long *out) {
                long i = (global_index(2) * global_size(1) + global_index(1)) * global_size(0) + global_index(0);
                long code = 0;
                for (int d = 0; d < 3; d++) {
                    code = code * 10000 + block_count(d) * 1000 + block_index(d) * 100 + block_size(d) * 10
                        + thread_index(d);
                }
                out[i] = code;
            }

            KERNEL void total(GLOBAL const int *values, GLOBAL int *sum) {
                SHARED int part[1];
                if (thread_index(0) == 0) part[0] = 0;
                sync_block();
                atomic_add_int(part, values[global_index(0)]);
                sync_block();
                if (thread_index(0) == 0) atomic_add_int(sum, part[0]);
            }

            KERNEL void numbers(GLOBAL long *out, signed char a, short b, unsigned short c, int d, long e, float f) {
                out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e; out[5] = (long) (f * 4);
            }

            KERNEL void churn(GLOBAL unsigned int *cell, int rounds) {
                unsigned int x = cell[0];
                for (int i = 0; i < rounds; i++) x = (x ^ (x >> 7)) * 1664525u + 1013904223u;
                cell[0] = x;
            }
            """).named("kernels.c");

    static final Grid ONE = Grid.covering(1, 1);
    static final int BLOCK = 64;

    /** Enough for {@code churn} to be still running when the next few calls are made. */
    static final int SLOW = 5_000_000;

    final Fixture fixture;
    final Gpu gpu;
    final Device device;

    Topic(Fixture fixture) {
        this.fixture = fixture;
        this.gpu = fixture.gpu;
        this.device = fixture.device;
    }

    /** What {@code churn} makes of a value. */
    static int churned(int value, int rounds) {
        int x = value;
        for (int i = 0; i < rounds; i++) {
            x = (x ^ (x >>> 7)) * 1_664_525 + 1_013_904_223;
        }
        return x;
    }

    static int[] ramp(int first, int count) {
        return IntStream.range(first, first + count).toArray();
    }

    static int[] read(Span<Integer> span) {
        int[] values = new int[(int) span.count()];
        span.copyTo(Span.of(values));
        return values;
    }

    final <T> Span<T> onDevice(ElementType<T> type, long count) {
        DeviceAllocation<T> allocation = device.allocate(type, count);
        fixture.later(allocation::close);
        return allocation.span();
    }

    final <T> Span<T> upload(Span<T> values) {
        Span<T> span = onDevice(values.type(), values.count());
        values.copyTo(span);
        return span;
    }

    final Span<Integer> ints(int... values) {
        return upload(Span.of(values));
    }

    final <T> Span<T> pageLocked(ElementType<T> type, long count) {
        Allocation<T> allocation = device.allocatePageLocked(type, count);
        fixture.later(allocation::close);
        return allocation.span();
    }

    final Stream stream() {
        Stream stream = device.stream();
        fixture.later(stream::close);
        return stream;
    }

    final Event mark(Stream stream) {
        Event event = stream.mark();
        fixture.later(event::close);
        return event;
    }

    final Sequence record(Consumer<Commands> steps) {
        Sequence sequence = device.record(steps);
        fixture.later(sequence::close);
        return sequence;
    }

    final DeviceProgram compile(Source source) {
        DeviceProgram program = device.compile(source);
        fixture.later(program::close);
        return program;
    }

    final Kernel kernel(String name) {
        return compile(KERNELS).kernel(name);
    }

    /** Expects an exception that has the class and the operation, and whose message has all the words. */
    static void expectFailure(ErrorClass errorClass, String operation, Runnable call, String... words) {
        GpuException failure = expectThrown(GpuException.class, call);
        String message = String.valueOf(failure.getMessage());
        if (failure.errorClass() != errorClass
                || !failure.operation().equals(operation)
                || !Arrays.stream(words).allMatch(message::contains)) {
            throw new AssertionError(
                    "expected " + errorClass + " from " + operation + " naming " + Arrays.toString(words)
                            + ", but found " + failure.errorClass() + " from " + message,
                    failure);
        }
    }

    /** As {@link #expectFailure}, after which the device must still work. */
    final void refused(ErrorClass errorClass, String operation, Runnable call, String... words) {
        expectFailure(errorClass, operation, call, words);
        expectEqual(read(ints(4, 5, 6)), ramp(4, 3));
    }
}
