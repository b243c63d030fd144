package org.backplane.ffi.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.backplane.ffi.Ffi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;

/** The part of {@link FfiContract} on buffers, text and the environment. */
public abstract class MemoryContract {
    private final Ffi ffi;
    private final Fixture fixture;

    /** Reads the environment as C sees it. */
    public interface Environment {
        long getenv(long name);
    }

    MemoryContract(Ffi ffi, Fixture fixture) {
        this.ffi = ffi;
        this.fixture = fixture;
    }

    @Test
    void aViewSharesMemoryWithC() {
        ByteBuffer memory = ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder());
        long address = ffi.address(memory);
        ByteBuffer view = ffi.view(address + 4, 8);
        fixture.store(address + 8, 0x01020304);
        assertThat(view.capacity()).isEqualTo(8);
        assertThat(view.getInt(4)).isEqualTo(0x01020304).isEqualTo(memory.getInt(8));
        assertThat(ffi.address(view)).isEqualTo(address + 4);
    }

    @Test
    void onlyAnEmptyViewMayLieAtAddressZero() {
        assertThat(ffi.view(0, 0).capacity()).isZero();
        assertThatIllegalArgumentException().isThrownBy(() -> ffi.view(0, 1));
        assertThatIllegalArgumentException().isThrownBy(() -> ffi.view(4096, -1));
        assertThatIllegalArgumentException().isThrownBy(() -> ffi.string(0));
    }

    @Test
    void theAddressIsThatOfElementZero() {
        ByteBuffer memory = ByteBuffer.allocateDirect(64);
        long address = ffi.address(memory);
        assertThat(ffi.address(memory.position(9).limit(50))).isEqualTo(address);
        assertThat(memory.position()).isEqualTo(9);
        assertThat(ffi.address(memory.asReadOnlyBuffer())).isEqualTo(address);
        assertThat(ffi.address(memory.slice())).isEqualTo(address + 9);
        assertThat(ffi.address(memory.asDoubleBuffer().position(2))).isEqualTo(address + 9);
        assertThat(ffi.address(memory.asCharBuffer().slice(3, 1))).isEqualTo(address + 15);
        assertThat(ffi.address(ByteBuffer.allocate(8))).isZero();
    }

    @Test
    void aMappedFileHasAnAddress(@TempDir Path folder) throws IOException {
        Path file = Files.write(folder.resolve("mapped"), new byte[4]);
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer mapped = channel.map(FileChannel.MapMode.READ_WRITE, 0, 4);
            fixture.store(ffi.address(mapped), -1);
            assertThat(mapped.getInt()).isEqualTo(-1);
            assertThat(ffi.address(channel.map(FileChannel.MapMode.READ_WRITE, 0, 0)))
                    .isZero();
        }
    }

    @Test
    @EnabledForJreRange(minVersion = 21, disabledReason = "Older JVMs have no arenas")
    void memoryOfACloseableArenaHasNoAddress() throws Exception {
        for (String kind : new String[] {"ofConfined", "ofShared"}) {
            ByteBuffer buffer = bufferOfArena(kind);
            assertThat(ffi.address(buffer)).isZero();
            assertThat(ffi.address(buffer.slice(8, 8).asIntBuffer())).isZero();
        }
        assertThat(ffi.address(bufferOfArena("ofAuto"))).isNotZero();
        assertThat(ffi.address(bufferOfArena("global"))).isNotZero();
    }

    @Test
    void aVariableGivesWayOnlyWhenAsked() {
        String name = "BACKPLANE_TEST_" + ffi.name();
        ffi.setEnvironment(name, "größe 1", false);
        ffi.setEnvironment(name, "second", false);
        assertThat(variable(ffi, name)).isEqualTo("größe 1");
        ffi.setEnvironment(name, "", true);
        assertThat(variable(ffi, name)).isEmpty();
        assertThat(System.getenv(name)).isNull();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ffi.setEnvironment("A=B", "", true))
                .withMessageContaining("A=B");
    }

    static String variable(Ffi ffi, String name) {
        ByteBuffer text = ByteBuffer.allocateDirect(name.length() + 1).put(name.getBytes(StandardCharsets.US_ASCII));
        long value = ffi.libc().bind(Environment.class).getenv(ffi.address(text));
        Reference.reachabilityFence(text);
        return ffi.string(value);
    }

    private static ByteBuffer bufferOfArena(String kind) throws ReflectiveOperationException {
        Class<?> arena = Class.forName("java.lang.foreign.Arena");
        Object segment = arena.getMethod("allocate", long.class)
                .invoke(arena.getMethod(kind).invoke(null), 16L);
        return (ByteBuffer) Class.forName("java.lang.foreign.MemorySegment")
                .getMethod("asByteBuffer")
                .invoke(segment);
    }
}
