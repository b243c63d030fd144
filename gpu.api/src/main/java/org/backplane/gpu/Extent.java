package org.backplane.gpu;

/** A size in three dimensions. */
public record Extent(int x, int y, int z) {
    public Extent {
        if (x < 0 || y < 0 || z < 0) {
            throw new IllegalArgumentException("the size " + x + " x " + y + " x " + z + " is negative");
        }
    }

    public static Extent of(int x) {
        return new Extent(x, 1, 1);
    }

    public static Extent of(int x, int y) {
        return new Extent(x, y, 1);
    }

    /** Whether any dimension is 0. */
    public boolean isEmpty() {
        return x == 0 || y == 0 || z == 0;
    }

    /** Whether no dimension exceeds the limit's. */
    public boolean fitsIn(Extent limit) {
        return x <= limit.x && y <= limit.y && z <= limit.z;
    }

    @Override
    public String toString() {
        return x + " x " + y + " x " + z;
    }
}
