package org.backplane.mpi.core;

import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** The checks of info hints (chapter 9). A library may have lower limits, which its provider enforces. */
final class Hints {
    private static final int LONGEST_KEY = 255;
    private static final int LONGEST_VALUE = 1023;

    private Hints() {}

    /** A copy that is fit for a provider, and that the user cannot change. */
    static Map<String, String> checked(Map<String, String> hints) {
        Map<String, String> copy = new LinkedHashMap<>(hints);
        copy.forEach((key, value) -> {
            check("a hint's key", key, LONGEST_KEY);
            check("the value of the hint '" + key + "'", value, LONGEST_VALUE);
        });
        return Collections.unmodifiableMap(copy);
    }

    private static void check(String what, @Nullable String text, int longest) {
        if (text == null || text.isBlank()) {
            throw new Failure(
                    ErrorClass.ARGUMENT, what + " is " + (text == null ? "null" : "empty") + "; leave the hint out");
        }
        if (text.length() > longest || text.getBytes(StandardCharsets.UTF_8).length > longest) {
            throw new Failure(ErrorClass.ARGUMENT, what + " is too long; it may have " + longest + " bytes");
        }
        if (text.indexOf(0) >= 0) {
            throw new Failure(ErrorClass.ARGUMENT, what + " has a NUL character; remove it");
        }
    }
}
