package org.backplane.launcher;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What a thread's stack tells: the operation that it is in, and where the user's code has called that. */
record ThreadStatus(Thread thread, List<StackTraceElement> stack) {
    private static final int FRAMES = 5;
    private static final Pattern CORE = Pattern.compile("org\\.backplane\\.(mpi|gpu)\\.core\\..*");

    /** The classes that a user's call goes through, or that call the user's code. */
    private static final Pattern PLUMBING = Pattern.compile("(java|jdk|sun|com\\.sun\\.jna|org\\.apache\\.felix|mpi"
            + "|org\\.backplane\\.(mpi|gpu|ffi|memory|diagnosis|launcher))\\..*|org\\.backplane\\.Backplane"
            + "|.*\\$\\$Lambda.*");

    boolean isInUsersCall() {
        return operation().isPresent() && !stack.stream().allMatch(ThreadStatus::isPlumbing);
    }

    /** Whole lines. {@code call} is what the core has noted, or empty. */
    String describe(String call) {
        String doing = operation()
                .map(operation -> "in " + operation + (call.isEmpty() ? "" : " " + call))
                .orElseGet(() -> "outside MPI, " + state());
        return "  thread " + thread.getName() + ": " + doing + "\n"
                + stack.stream()
                        .filter(frame -> !isPlumbing(frame))
                        .limit(FRAMES)
                        .map(frame -> "      at " + withoutLoader(frame) + "\n")
                        .collect(Collectors.joining());
    }

    /** The method by which the innermost call has entered a core. */
    private Optional<String> operation() {
        return stack.stream()
                .takeWhile(ThreadStatus::isPlumbing)
                .filter(frame -> CORE.matcher(frame.getClassName()).matches())
                .reduce((inner, outer) -> outer)
                .map(StackTraceElement::getMethodName);
    }

    private String state() {
        return switch (thread.getState()) {
            case BLOCKED -> "waiting for a monitor";
            case WAITING -> "waiting";
            case TIMED_WAITING -> "waiting for a time";
            default -> "running";
        };
    }

    private static boolean isPlumbing(StackTraceElement frame) {
        return PLUMBING.matcher(frame.getClassName()).matches();
    }

    private static StackTraceElement withoutLoader(StackTraceElement frame) {
        return new StackTraceElement(
                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber());
    }
}
