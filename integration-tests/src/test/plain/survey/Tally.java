package survey;

/** A second file of the program. */
class Tally {
    static int runs;
}
