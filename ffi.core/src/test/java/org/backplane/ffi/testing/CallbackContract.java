package org.backplane.ffi.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import org.backplane.ffi.Callback;
import org.backplane.ffi.Ffi;
import org.junit.jupiter.api.Test;

/** The part of {@link FfiContract} on calls from C to Java. */
public abstract class CallbackContract {
    private final Ffi ffi;
    private final Fixture fixture;

    /** Takes every primitive. */
    public interface Mixed {
        double call(byte a, short b, int c, long d, float e, double f);
    }

    CallbackContract(Ffi ffi, Fixture fixture) {
        this.ffi = ffi;
        this.fixture = fixture;
    }

    @Test
    void everyPrimitiveArrives() {
        List<Object> seen = new ArrayList<>();
        try (Callback callback = ffi.callback(Mixed.class, (a, b, c, d, e, f) -> {
            seen.addAll(List.of(a, b, c, d, e, f));
            return Math.E;
        })) {
            assertThat(fixture.callMixed(callback.address())).isEqualTo(Math.E);
            assertThat(seen).containsExactly((byte) -1, (short) -2, -3, -(1L << 40), 0.5f, 0.25);
            assertThat(callback.takeFailure()).isEmpty();
        }
    }

    @Test
    void aNativeThreadCallsAsADaemon() {
        List<Boolean> daemon = new CopyOnWriteArrayList<>();
        try (Callback callback = ffi.callback(IntUnaryOperator.class, x -> {
            daemon.add(Thread.currentThread().isDaemon());
            return fixture.negateInt(3 * x);
        })) {
            assertThat(fixture.callTwiceOnNewThread(callback.address(), 5)).isEqualTo(45);
            assertThat(daemon).containsExactly(true, true);
        }
    }

    @Test
    void anExceptionBecomesZeroAndTheFirstIsKept() {
        try (Callback callback = ffi.callback(IntUnaryOperator.class, x -> {
            throw new IllegalStateException("given " + x);
        })) {
            assertThat(fixture.callTwiceOnNewThread(callback.address(), 5)).isZero();
            assertThat(callback.takeFailure().orElseThrow()).hasMessage("given 5");
            assertThat(callback.takeFailure()).isEmpty();
            assertThat(fixture.callInt(callback.address(), 6)).isZero();
            assertThat(callback.takeFailure().orElseThrow()).hasMessage("given 6");
        }
    }

    @Test
    void anErrorInACallbackWithoutResultIsKeptToo() {
        Error error = new StackOverflowError();
        try (Callback callback = ffi.callback(Runnable.class, () -> {
            throw error;
        })) {
            fixture.callVoid(callback.address());
            assertThat(callback.takeFailure()).containsSame(error);
        }
    }

    @Test
    void aDroppedCallbackStaysValid() {
        AtomicInteger calls = new AtomicInteger();
        Callback callback = ffi.callback(IntUnaryOperator.class, calls::addAndGet);
        long address = callback.address();
        WeakReference<Callback> reference = new WeakReference<>(callback);
        callback = null;
        Jvm.awaitCollection(reference);
        for (int call = 1; call <= 3; call++) {
            System.gc();
            assertThat(fixture.callInt(address, 1)).isEqualTo(call);
        }
    }

    @Test
    void closingLetsGoOfTheTarget() {
        Runnable target = new AtomicInteger()::incrementAndGet;
        WeakReference<Runnable> reference = new WeakReference<>(target);
        Callback callback = ffi.callback(Runnable.class, target);
        target = null;
        fixture.callVoid(callback.address());
        callback.close();
        callback.close();
        Jvm.awaitCollection(reference);
        assertThatIllegalStateException().isThrownBy(callback::address);
    }

    @Test
    void theTypeMustDeclareOneFunction() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ffi.callback(Fixture.class, fixture))
                .withMessageContaining("one abstract method");
    }
}
