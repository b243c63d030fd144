package org.backplane.gpu.cuda;

import java.util.List;
import java.util.Map;
import org.backplane.gpu.spi.Parameter;

/**
 * What the driver can load.
 *
 * @param code PTX or a cubin
 * @param kernels the parameters of each kernel, if the code came with its PTX
 */
@SuppressWarnings("ArrayRecordComponent") // It is only handed on, never compared.
record Image(byte[] code, Map<String, List<Parameter>> kernels) {}
