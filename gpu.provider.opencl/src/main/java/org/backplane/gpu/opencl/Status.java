package org.backplane.gpu.opencl;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.Scratch;

/** The errors that the functions in use can return. */
enum Status {
    CL_DEVICE_NOT_FOUND(-1),
    CL_DEVICE_NOT_AVAILABLE(-2),
    CL_COMPILER_NOT_AVAILABLE(-3),
    CL_MEM_OBJECT_ALLOCATION_FAILURE(-4),
    CL_OUT_OF_RESOURCES(-5),
    CL_OUT_OF_HOST_MEMORY(-6),
    CL_PROFILING_INFO_NOT_AVAILABLE(-7),
    CL_BUILD_PROGRAM_FAILURE(-11),
    CL_MAP_FAILURE(-12),
    CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST(-14),
    CL_KERNEL_ARG_INFO_NOT_AVAILABLE(-19),
    CL_INVALID_VALUE(-30),
    CL_INVALID_COMMAND_QUEUE(-36),
    CL_INVALID_BUILD_OPTIONS(-43),
    CL_INVALID_KERNEL_NAME(-46),
    CL_INVALID_ARG_SIZE(-51),
    CL_INVALID_WORK_GROUP_SIZE(-54),
    CL_INVALID_OPERATION(-59),
    CL_INVALID_BUFFER_SIZE(-61),
    CL_INVALID_GLOBAL_WORK_SIZE(-63),
    CL_PLATFORM_NOT_FOUND_KHR(-1001);

    final int code;

    Status(int code) {
        this.code = code;
    }

    static void check(String function, int code) {
        if (code != 0) {
            throw failure(function, code, "");
        }
    }

    /** Calls a function that returns an object, and its status through the pointer that it is given. */
    static long created(Scratch scratch, String function, LongUnaryOperator call) {
        Block status = scratch.block(Integer.BYTES);
        long object = call.applyAsLong(status.address());
        check(function, status.buffer().getInt(0));
        return object;
    }

    static Failure failure(String function, int code, String detail) {
        Optional<Status> known =
                Arrays.stream(values()).filter(status -> status.code == code).findFirst();
        return new Failure(
                known.map(Status::errorClass).orElse(ErrorClass.OTHER),
                function + " returned " + known.map(Status::name).orElse("an error") + " (" + code + ")" + detail);
    }

    private ErrorClass errorClass() {
        return switch (this) {
            case CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_INVALID_BUFFER_SIZE, CL_MAP_FAILURE ->
                ErrorClass.OUT_OF_MEMORY;
            case CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS -> ErrorClass.COMPILATION;
            case CL_INVALID_KERNEL_NAME, CL_INVALID_ARG_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_GLOBAL_WORK_SIZE ->
                ErrorClass.ARGUMENT;
            case CL_COMPILER_NOT_AVAILABLE, CL_KERNEL_ARG_INFO_NOT_AVAILABLE -> ErrorClass.UNSUPPORTED;
            default -> ErrorClass.OTHER;
        };
    }
}
