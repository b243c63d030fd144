package org.backplane.gpu.cuda;

/** Why this machine cannot run CUDA. The message is the cause in one line, and any detail below it. */
final class Unusable extends Exception {
    private static final long serialVersionUID = 1L;

    private final String remedy;

    Unusable(String problem, String remedy) {
        super(problem);
        this.remedy = remedy;
    }

    String remedy() {
        return remedy;
    }
}
