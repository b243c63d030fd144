package org.backplane.examples;

import java.util.List;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.UsageException;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Reads a command line on every rank, so that all ranks agree on what to do and only one of them speaks. */
public final class Arguments {
    private Arguments() {}

    /**
     * Fills in the options of a picocli command.
     *
     * @return false if there is nothing to run, since the user asked for help and has got it
     * @throws UsageException if the command does not take these arguments
     */
    public static boolean parse(Object command, List<String> args, Communicator world) {
        CommandLine line = new CommandLine(command).setExpandAtFiles(false);
        line.getCommandSpec()
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help.")
                        .build());
        try {
            line.parseArgs(args.toArray(String[]::new));
        } catch (ParameterException e) {
            throw new UsageException(e.getMessage() + "; see " + line.getCommandName() + " --help");
        }
        if (line.isUsageHelpRequested() && world.rank() == 0) {
            line.usage(System.out);
        }
        return !line.isUsageHelpRequested();
    }
}
