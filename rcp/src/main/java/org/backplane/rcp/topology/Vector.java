package org.backplane.rcp.topology;

/** A point or a direction. As on a screen, {@code y} leads down. */
record Vector(double x, double y) {
    Vector plus(Vector other) {
        return new Vector(x + other.x, y + other.y);
    }

    Vector minus(Vector other) {
        return plus(other.times(-1));
    }

    Vector times(double factor) {
        return new Vector(x * factor, y * factor);
    }

    double length() {
        return Math.hypot(x, y);
    }

    Vector withLength(double length) {
        return times(length / length());
    }

    /** Clockwise, in radians. */
    Vector turned(double angle) {
        double sin = Math.sin(angle);
        double cos = Math.cos(angle);
        return new Vector(x * cos - y * sin, x * sin + y * cos);
    }
}
