package org.backplane.examples.heat;

/** A progress bar on standard error. Only rank 0 draws it, and only when the launcher says that a person watches. */
final class Progress implements AutoCloseable {
    private static final int WIDTH = 40;

    private final boolean visible;
    private final int steps;
    private int shown = -1;

    Progress(int rank, int steps) {
        this.visible = rank == 0 && Boolean.getBoolean("org.backplane.terminal");
        this.steps = steps;
    }

    void show(int stepsDone) {
        int percent = (int) (100L * stepsDone / steps);
        if (visible && percent != shown) {
            shown = percent;
            int filled = WIDTH * percent / 100;
            System.err.print("\r[" + "#".repeat(filled) + " ".repeat(WIDTH - filled) + "] " + percent + "%");
            System.err.flush();
        }
    }

    /** Ends the bar's line. */
    @Override
    public void close() {
        if (shown >= 0) {
            System.err.println();
        }
    }
}
