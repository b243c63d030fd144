# What the contenders need beyond the Maven build. benchmarks/run asks for the parts that it is about to use.
MPI = openmpi
MPICC ?= mpicc.$(MPI)
JAVAC ?= javac
CFLAGS = -O2 -Wall -Wextra -shared -fPIC

OUT = target/peers
LOOPS = org/backplane/benchmarks/loops
COMPILE = "$(JAVAC)" -proc:none -d $(OUT) -cp 'target/benchmarks.jar:target/dependency/*:$(OUT)'

.PHONY: c embedded ffm openmpi-java
.DELETE_ON_ERROR:

c: $(OUT)/libloops-$(MPI).so
embedded: $(OUT)/timer $(OUT)/mpj/$(LOOPS)/MpjTimer.class
ffm: $(OUT)/$(LOOPS)/FfmLoops.class
openmpi-java: $(OUT)/$(LOOPS)/OpenMpiLoops.class $(OUT)/libmpi_java.so

$(OUT):
	mkdir -p $@

# GCC takes MPICH's MPI_STATUSES_IGNORE for an array that is too short.
$(OUT)/libloops-$(MPI).so: src/main/c/loops.c | $(OUT)
	$(MPICC) $(CFLAGS) -Wno-stringop-overflow -o $@ $<

$(OUT)/timer: src/main/c/timer.c src/main/c/loops.c | $(OUT)
	$(MPICC) -O2 -Wall -Wextra -o $@ $<

# Apart from the others, because Open MPI's binding has a package "mpi" too.
$(OUT)/mpj/$(LOOPS)/MpjTimer.class: src/peers/java/$(LOOPS)/MpjTimer.java target/benchmarks.jar | $(OUT)
	"$(JAVAC)" -proc:none -nowarn -d $(OUT)/mpj -cp target/benchmarks.jar:/usr/share/mpj/lib/mpj.jar --release 17 $<

$(OUT)/libmpi_java.so: src/main/c/join.c | $(OUT)
	$(MPICC) $(CFLAGS) -o $@ $< -Wl,--no-as-needed -l:libmpi_java.so.40

$(OUT)/$(LOOPS)/FfmLoops.class: src/peers/java/$(LOOPS)/FfmLoops.java target/benchmarks.jar | $(OUT)
	$(COMPILE) --release 22 $<

$(OUT)/$(LOOPS)/OpenMpiLoops.class: src/peers/java/$(LOOPS)/OpenMpiLoops.java target/benchmarks.jar $(OUT)/mpi/MPI.class
	$(COMPILE) --release 17 $<

$(OUT)/mpi/MPI.class: | $(OUT)
	./fetch-openmpi-java target/openmpi-java
	$(COMPILE) --release 17 -nowarn -Xlint:none target/openmpi-java/*.java
