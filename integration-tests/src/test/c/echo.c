/* A spawned command: sends each parent its working folder and its arguments. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
  char text[4096];
  if (!getcwd(text, 256)) return 1;
  for (int i = 1; i < argc; i++) strcat(strcat(text, "|"), argv[i]);

  MPI_Comm parent;
  int parents;
  MPI_Init(NULL, NULL);
  MPI_Comm_get_parent(&parent);
  MPI_Comm_remote_size(parent, &parents);
  for (int rank = 0; rank < parents; rank++) MPI_Send(text, (int)strlen(text), MPI_INT8_T, rank, 0, parent);
  puts("command");
  MPI_Comm_disconnect(&parent);
  return MPI_Finalize();
}
