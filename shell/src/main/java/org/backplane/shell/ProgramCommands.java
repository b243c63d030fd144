package org.backplane.shell;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.PrintStream;
import java.util.List;
import java.util.Objects;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Descriptor;
import org.backplane.mpi.Program;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.WorkerJob;
import org.backplane.mpi.workers.Workers;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** The commands that run a {@link Program}. */
@Component(
        service = ProgramCommands.class,
        property = {
            CommandProcessor.COMMAND_SCOPE + "=backplane",
            CommandProcessor.COMMAND_FUNCTION + "=programs",
            CommandProcessor.COMMAND_FUNCTION + "=run",
            CommandProcessor.COMMAND_FUNCTION + "=workers"
        })
public final class ProgramCommands {
    private final BundleContext context;
    private final Services services;

    @Activate
    public ProgramCommands(BundleContext context) {
        this.context = context;
        this.services = new Services(context);
    }

    @Descriptor("list the programs that can run")
    public List<String> programs() {
        return services.references(Program.class)
                .map(reference -> reference.getProperty(Program.NAME))
                .filter(Objects::nonNull)
                .map(Object::toString)
                .distinct()
                .sorted()
                .collect(toList());
    }

    @Descriptor("run a program in this framework, which is its one rank")
    public void run(@Descriptor("the program") String name, @Descriptor("its arguments") String... arguments)
            throws Exception {
        ServiceReference<Program> reference = program(name);
        Program program = context.getService(reference);
        if (program == null) {
            throw new IllegalStateException("the program '" + name + "' has failed to activate; the log says why");
        }
        try {
            program.run(List.of(arguments));
        } finally {
            context.ungetService(reference);
        }
    }

    @Descriptor("run a program on workers, which get a copy of its bundle")
    public void workers(
            CommandSession session,
            @Descriptor("the number of ranks") int ranks,
            @Descriptor("the program") String name,
            @Descriptor("its arguments") String... arguments) {
        PrintStream console = session.getConsole();
        Assignment assignment = Assignment.program(name, arguments)
                .withRanks(ranks)
                .withBundles(program(name).getBundle())
                .withOutput(console::println)
                .withErrors(console::println);
        ServiceReference<Workers> reference = services.references(Workers.class)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "there is no Workers service; start the bundle org.backplane.mpi.workers"));
        try (WorkerJob job = context.getService(reference).start(assignment)) {
            job.await();
        } finally {
            context.ungetService(reference);
        }
    }

    private ServiceReference<Program> program(String name) {
        List<ServiceReference<Program>> matches = services.references(Program.class)
                .filter(reference -> name.equals(reference.getProperty(Program.NAME)))
                .toList();
        if (matches.isEmpty()) {
            List<String> known = programs();
            throw new IllegalStateException("there is no program '" + name + "'; start its bundle and the services"
                    + " that it needs" + (known.isEmpty() ? "" : ", or give one of: " + String.join(", ", known)));
        }
        if (matches.size() > 1) {
            throw new IllegalStateException("more than one program is named '" + name + "'; stop all but one of: "
                    + matches.stream()
                            .map(reference -> reference.getBundle().getSymbolicName())
                            .collect(joining(", ")));
        }
        return matches.get(0);
    }
}
