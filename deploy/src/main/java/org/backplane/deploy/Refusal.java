package org.backplane.deploy;

/** What is wrong with a file, to follow its name in a sentence. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1L;

    Refusal(String reason) {
        super(reason, null, false, false);
    }
}
