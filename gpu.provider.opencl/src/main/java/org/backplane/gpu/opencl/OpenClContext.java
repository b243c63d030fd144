package org.backplane.gpu.opencl;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Recording;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.host.DeepStack;
import org.backplane.memory.host.Scratch;

/** A context of one device. */
final class OpenClContext implements Context {
    final Library library;
    final long device;
    final long handle;
    final DeviceInfo info;

    /** How often memory has been freed. An address that is the same before and after may be another allocation's. */
    final AtomicLong frees = new AtomicLong();

    private final Functions c;
    private final long largestAllocation;
    private final AtomicLong allocated = new AtomicLong();

    /** Page-locked memory is a mapped buffer object. These are the objects, by their addresses. */
    private final Map<Long, Long> mapped = new ConcurrentHashMap<>();

    OpenClContext(Library library, long device, DeviceInfo info) {
        this.library = library;
        this.c = library.c();
        this.device = device;
        this.info = info;
        Facts facts = library.device(device);
        this.largestAllocation = facts.number(Cl.CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        try (Scratch scratch = library.scratch()) {
            long properties = scratch.longs(Cl.CL_CONTEXT_PLATFORM, facts.number(Cl.CL_DEVICE_PLATFORM), 0);
            this.handle = Status.created(
                    scratch,
                    "clCreateContext",
                    status -> c.clCreateContext(properties, 1, scratch.longs(device), 0, 0, status));
        }
    }

    @Override
    public long freeBytes() {
        return Math.max(0, info.memoryBytes() - allocated.get());
    }

    /** Keeps count itself, because a driver may promise memory that it does not have. */
    @Override
    public long allocate(long bytes) {
        boolean fits = allocated.addAndGet(bytes) <= info.memoryBytes() && bytes <= largestAllocation;
        long address = fits ? c.clSVMAlloc(handle, Cl.CL_MEM_READ_WRITE, bytes, 0) : 0;
        if (address == 0) {
            allocated.addAndGet(-bytes);
            throw new Failure(
                    ErrorClass.OUT_OF_MEMORY,
                    "there is no room for " + bytes + " bytes: " + freeBytes()
                            + " are free, and one allocation can have " + largestAllocation
                            + "; ask for less, or close allocations that are no longer needed");
        }
        return address;
    }

    @Override
    public void free(long address, long bytes) {
        frees.incrementAndGet();
        c.clSVMFree(handle, address);
        allocated.addAndGet(-bytes);
    }

    @Override
    public long allocatePageLocked(long bytes) {
        try (Scratch scratch = library.scratch();
                OpenClQueue queue = queue()) {
            long flags = Cl.CL_MEM_READ_WRITE | Cl.CL_MEM_ALLOC_HOST_PTR;
            long buffer = Status.created(
                    scratch, "clCreateBuffer", status -> c.clCreateBuffer(handle, flags, bytes, 0, status));
            try {
                long access = Cl.CL_MAP_READ | Cl.CL_MAP_WRITE;
                long address = Status.created(
                        scratch,
                        "clEnqueueMapBuffer",
                        status -> c.clEnqueueMapBuffer(
                                queue.handle, buffer, Cl.CL_TRUE, access, 0, bytes, 0, 0, 0, status));
                mapped.put(address, buffer);
                return address;
            } catch (Failure e) {
                c.clReleaseMemObject(buffer);
                throw e;
            }
        }
    }

    @Override
    public void freePageLocked(long address) {
        long buffer = Objects.requireNonNull(mapped.remove(address));
        try (OpenClQueue queue = queue()) {
            Status.check("clEnqueueUnmapMemObject", c.clEnqueueUnmapMemObject(queue.handle, buffer, address, 0, 0, 0));
            queue.await();
        } finally {
            c.clReleaseMemObject(buffer);
        }
    }

    @Override
    public OpenClQueue queue() {
        return new OpenClQueue(this);
    }

    @Override
    public boolean isDone(long event) {
        int status = (int) library.facts(
                        "clGetEventInfo",
                        (what, capacity, value, size) -> c.clGetEventInfo(event, what, capacity, value, size))
                .number(Cl.CL_EVENT_COMMAND_EXECUTION_STATUS);
        Status.check("the work before the event", Math.min(status, 0));
        return status == Cl.CL_COMPLETE;
    }

    @Override
    public void await(long event) {
        try (Scratch scratch = library.scratch()) {
            Status.check("clWaitForEvents", c.clWaitForEvents(1, scratch.longs(event)));
        }
    }

    @Override
    public long nanosBetween(long start, long end) {
        return time(end) - time(start);
    }

    @Override
    public void release(long event) {
        Status.check("clReleaseEvent", c.clReleaseEvent(event));
    }

    @Override
    public Code compile(Source source) {
        return build(Translation.of(source));
    }

    OpenClCode build(Translation source) {
        return DeepStack.run(library.access().ffi(), () -> new OpenClCode(this, source));
    }

    @Override
    public Optional<Recording> record(Consumer<Steps> steps) {
        return Optional.of(OpenClRecording.of(steps));
    }

    @Override
    public void close() {
        Status.check("clReleaseContext", c.clReleaseContext(handle));
    }

    private long time(long event) {
        return library.facts(
                        "clGetEventProfilingInfo",
                        (what, capacity, value, size) -> c.clGetEventProfilingInfo(event, what, capacity, value, size))
                .number(Cl.CL_PROFILING_COMMAND_END);
    }
}
