package org.backplane.gpu.cuda;

import java.util.function.Consumer;
import org.backplane.gpu.spi.Queue;
import org.backplane.gpu.spi.Recording;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.host.Scratch;

/** An instantiated graph. */
record CudaGraph(CudaContext context, long executable) implements Recording {
    /**
     * Captures steps on a stream of their own. The relaxed mode neither restricts other threads nor ties the capture to
     * this one's carrier.
     */
    static CudaGraph capture(CudaContext context, Consumer<Steps> steps) {
        Driver driver = context.driver();
        try (CudaStream stream = new CudaStream(context)) {
            driver.check(
                    "cuStreamBeginCapture",
                    context.bound().cuStreamBeginCapture_v2(stream.handle(), Cuda.CU_STREAM_CAPTURE_MODE_RELAXED));
            try {
                steps.accept(stream);
            } catch (RuntimeException e) {
                abandon(context, stream);
                throw e;
            }
            long graph = driver.result(
                    "cuStreamEndCapture", out -> context.bound().cuStreamEndCapture(stream.handle(), out));
            try {
                return new CudaGraph(
                        context,
                        driver.result(
                                "cuGraphInstantiate",
                                out -> context.bound().cuGraphInstantiateWithFlags(out, graph, 0)));
            } finally {
                driver.check("cuGraphDestroy", context.bound().cuGraphDestroy(graph));
            }
        }
    }

    @Override
    public void replay(Queue queue) {
        long stream = ((CudaStream) queue).handle();
        context.driver().check("cuGraphLaunch", context.bound().cuGraphLaunch(executable, stream));
    }

    @Override
    public void close() {
        context.driver().check("cuGraphExecDestroy", context.bound().cuGraphExecDestroy(executable));
    }

    /** The failure may have spoilt the capture. Ending it then gives an error, which says nothing new, and no graph. */
    private static void abandon(CudaContext context, CudaStream stream) {
        long graph = Scratch.result(
                context.driver().access(), out -> context.bound().cuStreamEndCapture(stream.handle(), out));
        if (graph != 0) {
            context.bound().cuGraphDestroy(graph);
        }
    }
}
