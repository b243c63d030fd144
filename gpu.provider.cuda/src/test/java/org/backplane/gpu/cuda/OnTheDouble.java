package org.backplane.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Queue;
import org.backplane.gpu.spi.Steps.Direction;
import org.junit.jupiter.api.AfterEach;

/** A test of the provider on the double, which must end with no rule broken and nothing left allocated. */
abstract class OnTheDouble {
    DriverDouble driver;
    Context context;
    Queue queue;

    /** The contexts that the test has lent to another library, each of which stays retained. */
    int lent;

    private final Deque<AutoCloseable> made = new ArrayDeque<>();

    void open(DriverDouble chosen) throws Unusable {
        driver = chosen;
        context = keep(driver.provider().open(0));
        queue = keep(context.queue());
    }

    @AfterEach
    void leavesNothingBehind() throws Exception {
        while (!made.isEmpty()) {
            made.pop().close();
        }
        if (driver != null) {
            assertThat(driver.counters.double_violations()).as("violations").isZero();
            assertThat(driver.counters.double_alive()).as("things not freed").isEqualTo(lent);
        }
    }

    <T extends AutoCloseable> T keep(T thing) {
        made.push(thing);
        return thing;
    }

    Code compile(Source source) {
        return keep(context.compile(source));
    }

    long allocate(long bytes) {
        long address = context.allocate(bytes);
        keep(() -> context.free(address, bytes));
        return address;
    }

    /** Waits for the queue, and gives what is then in some device memory. */
    ByteBuffer read(long address, int bytes) {
        long host = context.allocatePageLocked(bytes);
        keep(() -> context.freePageLocked(host));
        queue.copy(Direction.TO_HOST, address, host, bytes);
        queue.await();
        return Toolkit.ACCESS.ffi().view(host, bytes);
    }

    static void assertFails(ErrorClass errorClass, ThrowingCallable call, String... words) {
        assertThatExceptionOfType(Failure.class)
                .isThrownBy(call)
                .withMessageContainingAll(words)
                .extracting(Failure::errorClass)
                .isEqualTo(errorClass);
    }
}
