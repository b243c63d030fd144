package org.backplane.launcher;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The commands, and what a wrong call of any of them gets. */
@Command(
        name = "backplane",
        description = "Runs parallel programs in Java, as OSGi bundles or plain.",
        subcommands = {
            RunCommand.class,
            StatusCommand.class,
            DevicesCommand.class,
            DoctorCommand.class,
            ShellCommand.class,
            ClassPathCommand.class
        })
final class BackplaneCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    /** Returns the exit status. */
    static int execute(String[] args) {
        return parser().execute(args);
    }

    static CommandLine parser() {
        return new CommandLine(new BackplaneCommand())
                .setExpandAtFiles(false)
                .setStopAtPositional(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((wrong, arguments) -> report(Problem.wrongCall(wrong.getMessage()
                        + "\nSee '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.")))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(Problem.of(failure)));
    }

    private static int report(Problem problem) {
        Place.here().ifPresentOrElse(place -> new ForeignLauncher(place).failed(problem), problem::print);
        return problem.status();
    }
}
