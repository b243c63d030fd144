package org.backplane.mpi;

/**
 * The predefined reductions (section 5.9.2). Integers are {@code byte}, {@code char}, {@code short}, {@code int} and
 * {@code long}; numbers are those, {@code float} and {@code double}.
 *
 * <p>As in C, the library chooses the order of floating-point operations, what NaN does to a minimum or a maximum, and
 * the result of an integer sum or product that overflows.
 */
public enum Op implements Reduction {
    /** The sum of numbers, {@link Complex} ones too. */
    SUM,
    /** The product of numbers, {@link Complex} ones too. */
    PRODUCT,
    /** The least of numbers. */
    MIN,
    /** The greatest of numbers. */
    MAX,
    /** Whether all are true, for booleans and for integers, where anything but 0 is true. */
    AND,
    /** Whether any is true, for booleans and integers. */
    OR,
    /** Whether an odd number are true, for booleans and integers. */
    XOR,
    /** The bits that are set in all of some integers. */
    BITWISE_AND,
    /** The bits that are set in any of some integers. */
    BITWISE_OR,
    /** The bits that are set in an odd number of some integers. */
    BITWISE_XOR,
    /** The least of {@link Indexed} values, with the lowest index that it has. */
    MIN_LOCATION,
    /** The greatest of {@link Indexed} values, with the lowest index that it has. */
    MAX_LOCATION,
    /** The least of integers that are read as unsigned. Sums and products have the same bits either way. */
    UNSIGNED_MIN,
    /** The greatest of integers that are read as unsigned. */
    UNSIGNED_MAX
}
