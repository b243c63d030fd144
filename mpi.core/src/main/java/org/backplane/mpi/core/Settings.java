package org.backplane.mpi.core;

import org.backplane.mpi.Mpi;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** Describes the configuration to management tools. */
@ObjectClassDefinition(name = "Backplane MPI", pid = Mpi.CONFIGURATION)
@interface Settings {
    @AttributeDefinition(
            name = "Preferred provider",
            description = "NAME or NAME:FOLDER, such as mpich. A running job moves to it at its next switch point."
                    + " If it is empty, the service ranking decides.",
            required = false)
    String provider() default "";
}
