package org.backplane.launcher;

import java.io.IOException;
import java.util.jar.JarFile;
import org.osgi.framework.Constants;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The commands, and what a wrong call of any of them gets. */
@Command(
        name = "backplane",
        description = "Runs parallel programs in Java, as OSGi bundles or plain.",
        versionProvider = BackplaneCommand.Version.class,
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

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    /** Returns the exit status. */
    static int execute(String[] args) {
        return parser().execute(args);
    }

    static CommandLine parser() {
        return new CommandLine(new BackplaneCommand())
                .setExpandAtFiles(false)
                .setStopAtPositional(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler(
                        (wrong, arguments) -> report(Problem.wrongCall(wrong.getMessage() + advice(wrong) + "\nSee '"
                                + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.")))
                .setExecutionExceptionHandler((failure, command, parsed) -> report(Problem.of(failure)));
    }

    private static String advice(ParameterException wrong) {
        if (!(wrong instanceof UnmatchedArgumentException unmatched)
                || unmatched.getUnmatched().isEmpty()) {
            return "";
        }
        String word = unmatched.getUnmatched().get(0);
        if (wrong.getCommandLine().getParent() == null && !word.startsWith("-")) {
            return "\nTo run a program, write 'backplane run " + word + "'.";
        }
        return word.matches("-([XD].+|ea|javaagent:.*)") ? "\nFor the ranks' JVMs, write -J" + word + "." : "";
    }

    private static int report(Problem problem) {
        Place.here().ifPresentOrElse(place -> new ForeignLauncher(place).failed(problem), problem::print);
        return problem.status();
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() throws IOException {
            try (JarFile jar =
                    new JarFile(Home.FOLDER.resolve("lib/launcher.jar").toFile())) {
                return new String[] {
                    "backplane " + jar.getManifest().getMainAttributes().getValue(Constants.BUNDLE_VERSION)
                };
            }
        }
    }
}
