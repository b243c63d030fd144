package org.backplane.benchmarks;

import java.util.Locale;
import java.util.Optional;

/** Writes figures beside their targets, and counts the targets that are met. */
public final class Scorecard {
    private int targets;
    private int met;

    public static String number(Optional<Double> value) {
        return value.map(present -> String.format(Locale.ROOT, "%.2f", present)).orElse("");
    }

    public static String duration(double nanoseconds) {
        if (nanoseconds < 1e3) {
            return String.format(Locale.ROOT, "%.0f ns", nanoseconds);
        }
        return nanoseconds < 1e6
                ? String.format(Locale.ROOT, "%.1f us", nanoseconds / 1e3)
                : String.format(Locale.ROOT, "%.1f ms", nanoseconds / 1e6);
    }

    public String atMost(double ratio, double limit) {
        // A third decimal shows on which side of the limit a close figure falls.
        boolean close = number(Optional.of(ratio)).equals(number(Optional.of(limit)));
        return String.format(Locale.ROOT, close ? "%.3f (max %.3f) " : "%.2f (max %.2f) ", ratio, limit)
                + verdict(ratio <= limit);
    }

    public String atLeast(double ratio, double limit) {
        return number(Optional.of(ratio)) + " (min " + limit + ") " + verdict(ratio >= limit);
    }

    String boldIfMissed(String text, boolean isMet) {
        verdict(isMet);
        return isMet ? text : "**" + text + "**";
    }

    String verdict(boolean isMet) {
        targets++;
        met += isMet ? 1 : 0;
        return isMet ? "met" : "MISSED";
    }

    @Override
    public String toString() {
        return "Targets met: " + met + " of " + targets + ".\n";
    }
}
