/*
 * Lets Open MPI's Java binding join a job in which MPI is initialised already. This library is loaded under the
 * binding's name and depends on the real one, whose call to initialise therefore ends here. No other call does.
 */
#include <mpi.h>

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided) {
    (void) argc, (void) argv, (void) required;
    return MPI_Query_thread(provided);
}
