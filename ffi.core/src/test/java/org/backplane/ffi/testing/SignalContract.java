package org.backplane.ffi.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.backplane.ffi.Ffi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The part of {@link FfiContract} on signal handlers. The fixture takes SIGTERM as it loads. */
public abstract class SignalContract {
    private static final int SIGTERM = 15;
    private static final int SIGVTALRM = 26;
    private static final int SIGWINCH = 28;

    private final Ffi ffi;
    private final Fixture fixture;

    SignalContract(Ffi ffi, Fixture fixture) {
        this.ffi = ffi;
        this.fixture = fixture;
    }

    @Test
    void openingLeavesTheHandlersInForce(@TempDir Path folder) {
        long handler = fixture.handlerOf(SIGTERM);
        ffi.open(Fixture.compile(folder, 4));
        assertThat(fixture.handlerOf(SIGTERM)).isEqualTo(handler);
    }

    @Test
    void aHandlerIsPutBackAlsoWhenTheActionFails() {
        long handler = fixture.handlerOf(SIGTERM);
        assertThatIllegalStateException()
                .isThrownBy(() -> ffi.preservingSignals(() -> {
                    assertThat(steal(SIGTERM)).isNotEqualTo(handler);
                    throw new IllegalStateException();
                }));
        assertThat(fixture.handlerOf(SIGTERM)).isEqualTo(handler);
    }

    @Test
    void anActionThatStartsAfterATheftAndEndsLastDoesNotRenewIt() {
        long handler = fixture.handlerOf(SIGTERM);
        CompletableFuture<Void> secondStarted = new CompletableFuture<>();
        CompletableFuture<Void> firstEnded = new CompletableFuture<>();
        CompletableFuture<Void> second = ffi.preservingSignals(() -> {
            steal(SIGTERM);
            CompletableFuture<Void> overlapping = CompletableFuture.supplyAsync(() -> ffi.preservingSignals(() -> {
                secondStarted.complete(null);
                return firstEnded.join();
            }));
            secondStarted.join();
            return overlapping;
        });
        firstEnded.complete(null);
        second.join();
        assertThat(fixture.handlerOf(SIGTERM)).isEqualTo(handler);
    }

    @Test
    void aLibraryKeepsASignalThatTheJvmDoesNotUse() {
        long handler = ffi.preservingSignals(() -> steal(SIGVTALRM));
        assertThat(fixture.handlerOf(SIGVTALRM)).isEqualTo(handler).isNotZero();
        fixture.release(SIGVTALRM);
    }

    @Test
    void aHandlerThatJavaInstallsMeanwhileIsTheJvms() {
        long handler = ffi.preservingSignals(() -> {
            handleInJava("WINCH");
            long installed = fixture.handlerOf(SIGWINCH);
            ffi.preservingSignals(() -> steal(SIGWINCH));
            return installed;
        });
        assertThat(fixture.handlerOf(SIGWINCH)).isEqualTo(handler).isNotZero();
    }

    /** Given a list of signals, UCX takes them in spite of Backplane's default, which must not replace the user's. */
    @ParameterizedTest
    @CsvSource({"2, ''", "1, 'ILL,SEGV,BUS,FPE'"})
    void theJvmSurvivesMpichAndPoclAndRunsItsHooks(int signal, String ucxSignals) {
        Map<String, String> environment =
                ucxSignals.isEmpty() ? Map.of() : Map.of("UCX_ERROR_SIGNALS", ucxSignals, "UCX_DEBUG_SIGNO", "SIGHUP");
        Command child = Jvm.run(
                List.of("-XX:TieredStopAtLevel=1"),
                environment,
                SignalVictim.class,
                ffi.getClass().getName(),
                Integer.toString(signal));
        assumeTrue(child.status() != SignalVictim.NOT_INSTALLED || System.getenv("CI") != null, child.output());
        assertThat(child.output().lines())
                .containsExactly(
                        "UCX_ERROR_SIGNALS=" + ucxSignals,
                        "IPATH_NO_BACKTRACE=1",
                        "HFI_NO_BACKTRACE=1",
                        "OpenCL took handlers: true",
                        "handlers in force: true",
                        "faults caught: 2000",
                        "hook ran");
        assertThat(child.status()).isEqualTo(128 + signal);
    }

    private long steal(int signal) {
        fixture.steal(signal);
        return fixture.handlerOf(signal);
    }

    /** Does as a terminal library does. The compiler warns of any direct use of this class. */
    private static void handleInJava(String name) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object ignoring = Proxy.newProxyInstance(
                    SignalContract.class.getClassLoader(),
                    new Class<?>[] {handler},
                    (proxy, method, arguments) -> null);
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance(name), ignoring);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
