package org.backplane.conformance.gpu;

import java.nio.file.Path;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Prerequisite;

/** The test double of CUDA's driver, with the real NVRTC. It prints each rule that is broken on standard error. */
public final class CudaDouble {
    private CudaDouble() {}

    /** Builds the double, and has a command find it. */
    public static synchronized Command under(Command command) {
        Path cuda = Prerequisite.condaEnvironment("cuda");
        Path provider = Checkout.ROOT.resolve("gpu.provider.cuda");
        Command.of("make", "-s", "-C", provider.resolve("src/test/c"), "CUDA=" + cuda)
                .run()
                .assertSuccess();
        return command.environment(
                        "LD_LIBRARY_PATH", provider.resolve("target/double").toString())
                .environment("CONDA_PREFIX", cuda.toString());
    }
}
