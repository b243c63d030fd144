package org.backplane.ffi.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.backplane.ffi.Handle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeaderTest {
    private Header header;

    interface Right {
        @Handle
        long create(byte a, short b, int colour, long array, float e, double f, @Handle long parent);

        void reset();

        int atoi(long text);
    }

    interface Wrong {
        int count(int only);

        int width(int size);

        int kind(long value);

        long result();

        int print(long format);

        int byValue(long pair);

        int renamed();

        int absent();

        int newer();
    }

    @BeforeEach
    void writeHeader(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("vendor.h"), """
                typedef HANDLE handle;
                enum colour { RED = -2 };
                struct pair { char first; int second; };
                handle create(char, unsigned short, enum colour, const int array[], float, double, handle);
                void reset(void);
                int count(int, int), width(size_t), kind(double), result(void);
                int print(const char *, ...), byValue(struct pair);
                #define renamed renamed_v2
                int renamed(void);
                #define IN_PLACE ((void *) -1)
                """);
        header = Header.of(List.of(folder), "stdlib.h", "vendor.h").with("-DHANDLE=int");
    }

    @Test
    void handlesAreComparedAtTheGivenWidth() {
        assertThat(header.mismatches(Right.class, 4)).isEmpty();
        assertThat(header.mismatches(Right.class, 8)).singleElement().asString().startsWith("create is long(");
    }

    @Test
    void eachWrongPrototypeIsNamed() {
        assertThat(header.mismatches(Wrong.class, 4, Set.of("newer", "count")))
                .containsExactly(
                        "absent is int() in Java, but undeclared in C",
                        "byValue is int(long) in Java, but int(aggregate) in C",
                        "count is int(int) in Java, but int(int, int) in C",
                        "kind is int(long) in Java, but int(double) in C",
                        "print is int(long) in Java, but variadic in C",
                        "renamed is int() in Java, but undeclared in C",
                        "result is long() in Java, but int() in C",
                        "width is int(int) in Java, but int(long) in C");
    }

    @Test
    void expressionsAreEvaluated() {
        List<String> expressions =
                List.of("RED", "IN_PLACE", "sizeof(struct pair)", "offsetof(struct pair, second)", "0x80000000u");
        assertThat(header.values(expressions).values()).containsExactly(-2L, -1L, 8L, 4L, 1L << 31);
    }

    @Test
    void anUnknownConstantIsNamed() {
        assertThatThrownBy(() -> header.values(List.of("GREEN"))).hasMessageContaining("GREEN");
    }
}
