# What the contenders need beyond the Maven build. benchmarks/run asks for the parts that it is about to use.
MPI = openmpi
MPICC ?= mpicc.$(MPI)
JAVAC ?= javac
CUDA ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/backplane/cuda
CFLAGS = -O2 -Wall -Wextra -shared -fPIC

OUT = target/peers
LOOPS = org/backplane/benchmarks/loops
COMPILE = "$(JAVAC)" -proc:none -d $(OUT) -cp 'target/benchmarks.jar:target/dependency/*:$(OUT)'

.PHONY: c embedded ffm mpijava openmpi-java
.DELETE_ON_ERROR:

c: $(OUT)/libloops-$(MPI).so
embedded: $(OUT)/timer $(OUT)/mpj/$(LOOPS)/MpjTimer.class
ffm: $(OUT)/$(LOOPS)/FfmLoops.class
mpijava: $(OUT)/$(LOOPS)/MpiJavaLoops.class
openmpi-java: $(OUT)/$(LOOPS)/OpenMpiLoops.class $(OUT)/libmpi_java.so

$(OUT):
	mkdir -p $@

# -O3 vectorises the user reduction. GCC takes MPICH's MPI_STATUSES_IGNORE for an array that is too short.
$(OUT)/libloops-$(MPI).so: src/main/c/loops.c src/main/c/families.c | $(OUT)
	$(MPICC) $(CFLAGS) -O3 -Wno-stringop-overflow -o $@ $^

$(OUT)/timer: src/main/c/timer.c src/main/c/loops.c | $(OUT)
	$(MPICC) -O2 -Wall -Wextra -o $@ $<

# Apart from the others, because Open MPI's binding has a package "mpi" too.
$(OUT)/mpj/$(LOOPS)/MpjTimer.class: src/peers/java/$(LOOPS)/MpjTimer.java target/benchmarks.jar | $(OUT)
	"$(JAVAC)" -proc:none -nowarn -d $(OUT)/mpj -cp target/benchmarks.jar:/usr/share/mpj/lib/mpj.jar --release 17 $<

$(OUT)/$(LOOPS)/MpiJavaLoops.class: src/peers/java/$(LOOPS)/MpiJavaLoops.java target/benchmarks.jar | $(OUT)
	"$(JAVAC)" -proc:none -nowarn -d $(OUT) -cp 'target/benchmarks.jar:target/dependency/*:/usr/share/mpj/lib/mpj.jar' --release 17 $<

$(OUT)/libmpi_java.so: src/main/c/join.c | $(OUT)
	$(MPICC) $(CFLAGS) -o $@ $< -Wl,--no-as-needed -l:libmpi_java.so.40

$(OUT)/$(LOOPS)/FfmLoops.class: src/peers/java/$(LOOPS)/FfmLoops.java target/benchmarks.jar | $(OUT)
	$(COMPILE) --release 22 $<

$(OUT)/$(LOOPS)/OpenMpiLoops.class: $(wildcard src/peers/java/$(LOOPS)/OpenMpi*.java) target/benchmarks.jar \
		$(OUT)/mpi/MPI.class
	$(COMPILE) --release 17 $(filter %.java,$^)

$(OUT)/mpi/MPI.class: | $(OUT)
	./fetch-openmpi-java target/openmpi-java
	$(COMPILE) --release 17 -nowarn -Xlint:none target/openmpi-java/*.java

# Asking for the class path also builds the command.
.PHONY: start
start: $(OUT)/mpi/MPI.class
	mkdir -p $(OUT)/stock
	ln -sf "$$($(MPICC) -print-file-name=libmpi_java.so.40)" $(OUT)/stock/libmpi_java.so
	"$(JAVAC)" -proc:none -d $(OUT) -cp "$(OUT):$$(../backplane classpath)" --release 17 \
		src/peers/java/org/backplane/benchmarks/start/*.java

# The GPU contenders. Those for CUDA are built on a toolkit's header and stub, and so need no GPU.
GPU = org/backplane/benchmarks/gpu
TOOLKIT = $(wildcard $(CUDA)/targets/*-linux)
FETCH = mvn -B -q -N -f ../pom.xml dependency:copy -DoutputDirectory="$(abspath $(OUT))" -Dmdep.stripVersion

.PHONY: cuda opencl
cuda: $(OUT)/libcuda_loops.so $(OUT)/$(GPU)/JcudaBench.class
opencl: $(OUT)/libopencl_loops.so $(OUT)/$(GPU)/JoclBench.class

$(OUT)/libcuda_loops.so: src/main/c/cuda_loops.c src/main/c/gpu_loops.h | $(OUT)
	$(if $(TOOLKIT),,$(error $(CUDA) holds no CUDA headers; ./check installs them, or set CUDA to a toolkit))
	$(CC) $(CFLAGS) -Wl,-Bsymbolic -o $@ $< -I$(TOOLKIT)/include -L$(TOOLKIT)/lib/stubs -lcuda

$(OUT)/libopencl_loops.so: src/main/c/opencl_loops.c src/main/c/gpu_loops.h | $(OUT)
	$(CC) $(CFLAGS) -Wl,-Bsymbolic -o $@ $< -lOpenCL

$(OUT)/$(GPU)/JcudaBench.class: src/peers/java/$(GPU)/JcudaBench.java target/benchmarks.jar $(OUT)/jcuda.jar
	"$(JAVAC)" -proc:none -d $(OUT) -cp 'target/benchmarks.jar:target/dependency/*:$(OUT)/jcuda.jar' --release 17 $<

$(OUT)/$(GPU)/JoclBench.class: src/peers/java/$(GPU)/JoclBench.java target/benchmarks.jar $(OUT)/jocl.jar
	"$(JAVAC)" -proc:none -d $(OUT) -cp 'target/benchmarks.jar:target/dependency/*:$(OUT)/jocl.jar' --release 17 $<

$(OUT)/jocl.jar: | $(OUT)
	$(FETCH) -Dartifact=org.jocl:jocl:2.0.6 >&2

# Of JCuda's 26 MB of native libraries, only that for the driver is needed.
$(OUT)/jcuda.jar: | $(OUT)
	$(FETCH) -Dartifact=org.jcuda:jcuda-natives:12.6.0:jar:linux-x86_64 >&2
	cd $(OUT) && "$(JAVAC:javac=jar)" xf jcuda-natives-linux-x86_64.jar lib/libJCudaDriver && rm jcuda-natives-*.jar
	$(FETCH) -Dartifact=org.jcuda:jcuda:12.6.0 >&2
