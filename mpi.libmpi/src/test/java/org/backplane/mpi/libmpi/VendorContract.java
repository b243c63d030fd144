package org.backplane.mpi.libmpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.backplane.ffi.testing.Header;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Checks a vendor's ABI table and our prototypes against one installation's own header. */
public abstract class VendorContract {
    private final Abi abi;
    private final Path headerFile;
    private final Header header;

    /** {@code library} is linked in, so that the addresses of its variables can be compared. */
    protected VendorContract(Vendor vendor, Path headerFile, Path library, String... options) {
        this.abi = vendor.abi();
        this.headerFile = headerFile;
        this.header = Header.of(
                        List.of(headerFile.getParent()),
                        headerFile.getFileName().toString())
                .with(library.toString(), "-Wl,-rpath," + library.getParent())
                .with(options);
    }

    /** A folder into which {@code ./check} has installed a conda-forge package. */
    protected static Path conda(String name) {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        return Path.of(cache, "backplane", name);
    }

    /** C statements that give the zeroed {@code MPI_Status s} a length of {@code n} bytes. */
    protected String setLength() {
        throw new UnsupportedOperationException("an ABI that says where the length is must show that it is there");
    }

    @BeforeEach
    void needsTheHeader() {
        assumeTrue(
                Files.exists(headerFile) || Boolean.parseBoolean(System.getenv("CI")),
                headerFile + " is missing; ./check installs it");
    }

    @Test
    void prototypesAreTheHeaders() {
        Set<String> optional = new HashSet<>(Set.of("MPI_Abi_get_version"));
        Stream.of(Mpi4Functions.class.getMethods()).map(Method::getName).forEach(optional::add);
        assertThat(header.mismatches(Functions.class, abi.handleBytes(), optional))
                .isEmpty();
    }

    @Test
    void constantsAreTheHeaders() {
        Map<String, Long> expected = new HashMap<>();
        abi.values().forEach((constant, value) -> expected.put(constant.name(), value));
        abi.symbols()
                .forEach((constant, symbol) -> expected.put("(void *) " + constant + " == (void *) &" + symbol, 1L));
        abi.pointers().forEach((constant, symbol) -> expected.put(constant + " == *(void **) &" + symbol, 1L));
        expected.put("MPI_SUCCESS", 0L);
        for (String handle :
                List.of("Comm", "Group", "Datatype", "Op", "Request", "Message", "Info", "Win", "Errhandler")) {
            expected.put("sizeof(MPI_" + handle + ")", (long) abi.handleBytes());
        }
        expected.put("sizeof(MPI_Status)", (long) abi.status().bytes());
        expected.put("offsetof(MPI_Status, MPI_SOURCE)", (long) abi.status().source());
        expected.put("offsetof(MPI_Status, MPI_TAG)", (long) abi.status().tag());
        expected.put("offsetof(MPI_Status, MPI_ERROR)", (long) abi.status().error());
        expected.put("MPI_MAX_ERROR_STRING <= " + Library.LONGEST_ERROR, 1L);
        expected.put("MPI_MAX_LIBRARY_VERSION_STRING <= " + Discovery.LONGEST_VERSION, 1L);
        expected.put("MPI_MAX_PROCESSOR_NAME <= " + NativeEnvironment.LONGEST_NAME, 1L);
        expected.put("MPI_MAX_OBJECT_NAME >= 64", 1L);

        assertThat(header.values(expected.keySet())).containsExactlyInAnyOrderEntriesOf(expected);
    }

    @Test
    void layoutsHaveTheLibrarysBounds() {
        Map<String, Long> expected = TwinLayouts.expectations(150);
        assertThat(header.values(expected.keySet()))
                .hasSameSizeAs(expected)
                .allSatisfy(
                        (expression, value) -> assertThat(value).as(expression).isEqualTo(expected.get(expression)));
    }

    @Test
    void lengthIsReadFromWhereTheHeaderHasIt() {
        if (abi.status().length() == null) {
            // The library is asked instead, and writes its answer over the first 8 bytes of a block.
            assertThat(header.values(List.of("sizeof(MPI_Count)"))).containsValue((long) Long.BYTES);
            return;
        }
        long length = (5L << 32) + 0x87654321L;
        List<String> words = new ArrayList<>();
        for (int i = 0; i < abi.status().bytes() / Integer.BYTES; i++) {
            words.add("({ MPI_Status s = {0}; long long n = %dLL; %s; ((int *) &s)[%d]; })"
                    .formatted(length, setLength(), i));
        }
        int at = abi.status().bytes();
        ByteBuffer statuses = ByteBuffer.allocate(2 * at).order(ByteOrder.nativeOrder());
        Arrays.fill(statuses.array(), (byte) -1);
        statuses.position(at);
        header.values(words).values().forEach(word -> statuses.putInt(word.intValue()));

        assertThat(abi.status().length().read(statuses, at)).isEqualTo(length);
    }
}
