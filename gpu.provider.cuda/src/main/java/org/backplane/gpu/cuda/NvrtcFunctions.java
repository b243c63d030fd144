package org.backplane.gpu.cuda;

/** The functions of {@code libnvrtc}, from version 11.2. The interface is public only so that it can be bound. */
public interface NvrtcFunctions {
    int nvrtcVersion(long major, long minor);

    long nvrtcGetErrorString(int result);

    int nvrtcGetNumSupportedArchs(long count);

    int nvrtcGetSupportedArchs(long architectures);

    int nvrtcCreateProgram(long program, long source, long name, int headerCount, long headers, long headerNames);

    int nvrtcDestroyProgram(long programAddress);

    int nvrtcCompileProgram(long program, int optionCount, long options);

    int nvrtcGetProgramLogSize(long program, long bytes);

    int nvrtcGetProgramLog(long program, long log);

    int nvrtcGetPTXSize(long program, long bytes);

    int nvrtcGetPTX(long program, long ptx);

    int nvrtcGetCUBINSize(long program, long bytes);

    int nvrtcGetCUBIN(long program, long cubin);
}
