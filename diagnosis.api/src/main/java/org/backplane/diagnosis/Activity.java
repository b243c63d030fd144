package org.backplane.diagnosis;

import java.util.List;
import java.util.Map;

/**
 * What a rank has under way, in words. It is read without stopping anybody, so it is exact only while they wait.
 *
 * @param calls by the id of a thread, the peers and the handle of its call, such as {@code from rank 1 with tag 7 on
 *     MPI_COMM_WORLD}
 * @param requests those that nobody has seen complete, such as {@code receive from rank 1 with tag 7 on MPI_COMM_WORLD}
 */
public record Activity(Map<Long, String> calls, List<String> requests) {}
