package org.backplane.ffi.testing;

import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.Handle;
import org.backplane.ffi.NativeLibrary;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.io.TempDir;

/** What every provider must do. A provider's test extends this class. */
@TestInstance(Lifecycle.PER_CLASS)
public abstract class FfiContract {
    protected Ffi ffi;
    protected NativeLibrary library;
    protected Fixture fixture;
    private Path folder;

    /** Handles of 4 bytes. */
    public interface Narrow {
        @Handle
        long narrowSuccessor(@Handle long handle);
    }

    /** Handles of 8 bytes. */
    public interface Wide {
        @Handle
        long wideSuccessor(@Handle long handle);
    }

    /** Declares a function that {@link Fixture} declares too. */
    public interface Counter {
        int count();
    }

    /** Inherits one function twice, and adds one that the library lacks. */
    public interface Extended extends Fixture, Counter {
        double absent(int argument);

        default int twice() {
            return 2 * identity();
        }
    }

    /** Breaks the rule on types. */
    public interface TakesText {
        int puts(String text);
    }

    /** Breaks the rule on handles. */
    public interface IntHandle {
        int abs(@Handle int value);
    }

    interface Hidden {}

    /** A new instance of the provider, whose class has a public default constructor. */
    protected abstract Ffi create();

    @BeforeAll
    void openFixture(@TempDir Path temporary) {
        folder = temporary;
        ffi = create();
        library = ffi.open(Fixture.compile(folder, 1));
        fixture = library.bind(Fixture.class);
    }

    @Test
    void everyPrimitivePassesBothWays() {
        assertThat(fixture.negateByte((byte) 100)).isEqualTo((byte) -100);
        assertThat(fixture.negateShort((short) -30_000)).isEqualTo((short) 30_000);
        assertThat(fixture.negateInt(Integer.MAX_VALUE)).isEqualTo(-Integer.MAX_VALUE);
        assertThat(fixture.negateLong(Long.MAX_VALUE)).isEqualTo(-Long.MAX_VALUE);
        assertThat(fixture.negateFloat(1.1f)).isEqualTo(-1.1f);
        assertThat(fixture.negateDouble(Math.PI)).isEqualTo(-Math.PI);
    }

    @Test
    void argumentsBeyondTheRegistersKeepTheirOrder() {
        ByteBuffer out = ByteBuffer.allocateDirect(19 * Double.BYTES).order(ByteOrder.nativeOrder());
        fixture.spread(
                ffi.address(out),
                (byte) -1,
                -2,
                (short) -3,
                -4,
                -5,
                -6,
                -7,
                -8,
                (byte) -9,
                -10,
                (short) -11,
                -12,
                -13,
                -14,
                -15,
                -16,
                (byte) -17,
                -18,
                -19);
        for (int expected = -1; out.hasRemaining(); expected--) {
            assertThat(out.getDouble()).isEqualTo(expected);
        }
    }

    @Test
    void handlesHaveTheWidthOfTheLibrary() {
        assertThat(library.bind(Narrow.class, 4).narrowSuccessor(0x8c000000L)).isEqualTo(0xffffffff8c000001L);
        assertThat(library.bind(Wide.class).wideSuccessor(0x7f008c000000L)).isEqualTo(0x7f008c000001L);
    }

    @Test
    void aMissingFunctionFailsAtEachCallAndHarmsNoOther() {
        Extended extended = library.bind(Extended.class);
        for (int call = 0; call < 2; call++) {
            assertThatThrownBy(() -> extended.absent(1))
                    .isInstanceOf(FfiException.class)
                    .hasMessageContainingAll("absent", "libfixture1.so");
        }
        assertThat(extended.twice()).isEqualTo(2);
        assertThat(extended.count()).isPositive();
    }

    @Test
    void aWrongDeclarationIsNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> library.bind(TakesText.class))
                .withMessageContaining("puts");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> library.bind(IntHandle.class))
                .withMessageContaining("abs");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> library.bind(Hidden.class))
                .withMessageContaining("Hidden");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> library.bind(String.class))
                .withMessageContaining("String");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> library.bind(Wide.class, 2))
                .withMessageContaining("2");
    }

    @Test
    void oneFunctionLinksToAHandle() throws Throwable {
        assertThat((int)
                        ffi.libc().link("abs", methodType(int.class, int.class)).invokeExact(-7))
                .isEqualTo(7);
        assertThatThrownBy(() -> library.link("absent", methodType(void.class))).isInstanceOf(FfiException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> library.link("count", methodType(String.class)));
    }

    @Test
    void aLibraryTellsItsFileAndItsSymbols() {
        assertThat(library.path()).isEqualTo(folder.resolve("libfixture1.so"));
        assertThat(ffi.open("libm.so.6").path()).isAbsolute().exists();
        assertThat(ffi.view(library.find("variable").orElseThrow(), 4).getInt()).isEqualTo(1);
        assertThat(library.find("malloc")).isPresent();
        assertThat(library.find("absent")).isEmpty();
    }

    @Test
    void aLibraryThatCannotLoadFailsInTheLoadersWords() throws Exception {
        Path text = Files.writeString(folder.resolve("libtext.so"), "x".repeat(100));
        assertOpenFails("libbackplane-absent.so.1", "cannot open shared object file");
        assertOpenFails(text.toString(), "invalid ELF header");
        assertOpenFails(Fixture.compile(folder, 9, "-DUNRESOLVED"), "defined_nowhere");
        assertOpenFails("", "empty");
        assertThatIllegalArgumentException().isThrownBy(() -> ffi.open("libm.so.6\0"));
    }

    @Test
    void twoLibrariesNeverCallIntoEachOther() {
        Fixture second = ffi.open(Fixture.compile(folder, 2)).bind(Fixture.class);
        assertThat(second.identityOfCallee()).isEqualTo(2);
        assertThat(fixture.identityOfCallee()).isEqualTo(1);
    }

    @Test
    void aLibraryKeepsItsStateWhenNothingRefersToIt() {
        String file = Fixture.compile(folder, 3);
        NativeLibrary opened = create().open(file);
        assertThat(opened.bind(Counter.class).count()).isEqualTo(1);
        WeakReference<NativeLibrary> reference = new WeakReference<>(opened);
        opened = null;
        Jvm.awaitCollection(reference);
        assertThat(create().open(file).bind(Counter.class).count()).isEqualTo(2);
    }

    @Test
    void callsAllocateNothing() {
        Narrow narrow = library.bind(Narrow.class, 4);
        assertThat(Jvm.bytesAllocatedBy(() -> {
                    for (int i = 0; i < 1000; i++) {
                        fixture.negateDouble(fixture.negateLong(narrow.narrowSuccessor(i)));
                    }
                }))
                .isZero();
    }

    @Test
    void aBlockedCallDoesNotHoldUpTheCollector() {
        ByteBuffer flag = ByteBuffer.allocateDirect(4).order(ByteOrder.nativeOrder());
        CompletableFuture<Void> call = CompletableFuture.runAsync(() -> fixture.block(ffi.address(flag)));
        Jvm.await("the call to block", () -> flag.getInt(0) == 1);
        Jvm.awaitCollection(new WeakReference<>(new Object()));
        assertThat(call).isNotDone();
        flag.putInt(0, 2);
        call.join();
    }

    private void assertOpenFails(String file, String words) {
        assertThatThrownBy(() -> ffi.open(file))
                .isInstanceOf(FfiException.class)
                .hasMessageContainingAll(file, words);
    }

    @Nested
    class Memory extends MemoryContract {
        Memory() {
            super(ffi, fixture);
        }
    }

    @Nested
    class Callbacks extends CallbackContract {
        Callbacks() {
            super(ffi, fixture);
        }
    }

    @Nested
    class Signals extends SignalContract {
        Signals() {
            super(ffi, fixture);
        }
    }
}
