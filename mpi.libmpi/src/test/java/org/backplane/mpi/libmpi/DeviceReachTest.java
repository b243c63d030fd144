package org.backplane.mpi.libmpi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.jna.JnaFfi;
import org.backplane.ffi.testing.Command;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.spi.DeviceMemory;
import org.backplane.memory.spi.Memory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No MPI here reads a GPU's memory, so a library of one function gives the answer. */
class DeviceReachTest {
    private static final Ffi FFI = new JnaFfi();
    private static final long ADDRESS = 0x7000_0000;

    @TempDir
    Path folder;

    @Test
    void aLibraryThatReadsCudaGetsTheAddressAndNothingIsCopied() throws IOException {
        DeviceReach reach = answering(1);
        Span<Long> span = on("cuda").slice(2, 3);
        try (HostAccess access = new HostAccess(FFI)) {
            Operand operand = new Operand(access);

            assertThat(operand.lend(span, 3, true, reach)).isEqualTo(ADDRESS + 16);
            operand.written(span, 0, 3);
            operand.end(span);
        }
        assertThat(reach.address(on("opencl"))).isZero();
        assertThat(reach.address(span.as(ElementType.BYTE).slice(1, 8).as(ElementType.LONG)))
                .isZero();
    }

    @Test
    void anyOtherLibraryHasItStaged() throws IOException {
        assertThat(answering(0).address(on("cuda"))).isZero();
        assertThat(new DeviceReach(FFI.libc()).address(on("cuda"))).isZero();
    }

    @Test
    void theUserCanOverruleTheLibrary() throws IOException {
        System.setProperty(DeviceReach.STAGE, "true");
        try {
            assertThat(answering(1).address(on("cuda"))).isZero();
        } finally {
            System.clearProperty(DeviceReach.STAGE);
        }
    }

    private DeviceReach answering(int answer) throws IOException {
        Path source = Files.writeString(
                folder.resolve("query.c"), "int MPIX_Query_cuda_support(void) { return " + answer + "; }");
        String library = folder.resolve("libquery.so").toString();
        Command.outputOf(List.of("gcc", "-shared", "-fPIC", "-o", library, source.toString()));
        return new DeviceReach(FFI.open(library));
    }

    private static Span<Long> on(String platform) {
        DeviceMemory memory = new DeviceMemory(64) {
            @Override
            public String platform() {
                return platform;
            }

            @Override
            public long share() {
                return ADDRESS;
            }

            @Override
            protected void read(long offset, Memory to, long toOffset, long bytes) {
                throw new AssertionError("the span was staged");
            }

            @Override
            protected void write(long offset, Memory from, long fromOffset, long bytes) {
                throw new AssertionError("the span was staged");
            }

            @Override
            protected void free() {}
        };
        return Span.of(memory, ElementType.LONG);
    }
}
