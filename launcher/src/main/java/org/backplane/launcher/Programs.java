package org.backplane.launcher;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.backplane.gpu.Gpu;
import org.backplane.mpi.Program;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.component.runtime.dto.ComponentConfigurationDTO;
import org.osgi.service.component.runtime.dto.ComponentDescriptionDTO;
import org.osgi.service.component.runtime.dto.UnsatisfiedReferenceDTO;

/** Finds a {@link Program} service, or explains why its component is not there. */
record Programs(Container container) {
    static final String GPU_SERVICES = "needs a service org.backplane.gpu.";
    static final String WORKERS_SERVICE = "needs a service org.backplane.mpi.workers.";

    Program named(String name) {
        List<ServiceReference<Program>> matches = registered(name);
        if (matches.size() > 1) {
            throw Problem.wrongCall("more than one program is named '" + name + "', in "
                    + matches.stream()
                            .map(each -> each.getBundle().getSymbolicName())
                            .collect(joining(" and "))
                    + ". Rename one.");
        }
        return matches.stream().findFirst().flatMap(container::service).orElseThrow(() -> whyNot(name));
    }

    /** Whether a bundle has a program of this name, even one that cannot run. */
    boolean isDeclared(String name) {
        return !registered(name).isEmpty() || !siblings(name).isEmpty();
    }

    /**
     * Refuses a program that could not run, without activating it. One that waits for a GPU or workers may yet get
     * them.
     */
    void checkKnown(String name) {
        if (registered(name).size() != 1 && !lacks(name, GPU_SERVICES) && !lacks(name, WORKERS_SERVICE)) {
            named(name);
        }
    }

    /** Whether a program is missing, and a component of its bundle waits for some services. */
    boolean lacks(String name, String services) {
        return registered(name).isEmpty() && faults(siblings(name), false).contains(services);
    }

    /** Refuses to go on if one of these bundles has a component that threw when it was activated. */
    void checkActivated(List<Bundle> bundles) {
        if (!bundles.isEmpty()) {
            String faults = faults(components(bundles.toArray(Bundle[]::new)), true);
            if (!faults.isEmpty()) {
                throw Problem.cannotRun(faults);
            }
        }
    }

    private List<ServiceReference<Program>> registered(String name) {
        return container.references(Program.class).stream()
                .filter(reference -> name.equals(reference.getProperty(Program.NAME)))
                .toList();
    }

    /** The components of the bundles that declare a program. What it lacks may be another of them. */
    private List<ComponentDescriptionDTO> siblings(String name) {
        List<ComponentDescriptionDTO> all = components();
        Set<Long> owners = all.stream()
                .filter(component -> name.equals(component.properties.get(Program.NAME)))
                .map(component -> component.bundle.id)
                .collect(toSet());
        return all.stream().filter(each -> owners.contains(each.bundle.id)).toList();
    }

    private Problem whyNot(String name) {
        List<ComponentDescriptionDTO> siblings = siblings(name);
        if (siblings.isEmpty()) {
            String known = Stream.concat(
                            components().stream().map(component -> component.properties.get(Program.NAME)),
                            container.references(Program.class).stream().map(each -> each.getProperty(Program.NAME)))
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .distinct()
                    .sorted()
                    .collect(joining(", "));
            return Problem.wrongCall("there is no program '" + name
                    + "'. Add its bundle with --bundle or its class path with -cp, or run one of: " + known);
        }
        String faults = faults(siblings, false);
        if (faults.contains(GPU_SERVICES) && container.references(Gpu.class).isEmpty()) {
            faults += "\nThat is because " + new Gpus(container).whyNone();
        }
        return Problem.cannotRun("the program '" + name + "' cannot run.\n"
                + (faults.isEmpty()
                        ? "Its component must be enabled, need no configuration, and provide the service Program."
                        : faults));
    }

    private String faults(List<ComponentDescriptionDTO> components, boolean failuresOnly) {
        StringJoiner faults = new StringJoiner("\n");
        for (ComponentDescriptionDTO component : components) {
            for (ComponentConfigurationDTO state : runtime().getComponentConfigurationDTOs(component)) {
                if (state.failure != null) {
                    faults.add("The component " + component.name + " failed to activate: " + state.failure.strip());
                } else if (!failuresOnly) {
                    for (UnsatisfiedReferenceDTO missing : state.unsatisfiedReferences) {
                        faults.add(describe(component, missing));
                    }
                }
            }
        }
        return faults.toString();
    }

    private static String describe(ComponentDescriptionDTO component, UnsatisfiedReferenceDTO missing) {
        String type = Arrays.stream(component.references)
                .filter(reference -> reference.name.equals(missing.name))
                .map(reference -> reference.interfaceName)
                .collect(joining());
        return "The reference '" + missing.name + "' of the component " + component.name + " needs a service " + type
                + (missing.target == null ? "" : " that matches " + missing.target) + ", and there is none.";
    }

    private List<ComponentDescriptionDTO> components(Bundle... bundles) {
        return List.copyOf(runtime().getComponentDescriptionDTOs(bundles));
    }

    private ServiceComponentRuntime runtime() {
        return container
                .service(container.references(ServiceComponentRuntime.class).get(0))
                .orElseThrow();
    }
}
