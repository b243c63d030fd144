<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="backplane-${project.version}">
  <feature name="backplane" version="${project.version}" description="MPI, GPUs and the shell commands, with every provider">
    <feature version="${project.version}">backplane-mpi</feature>
    <feature version="${project.version}">backplane-openmpi</feature>
    <feature version="${project.version}">backplane-mpich</feature>
    <feature version="${project.version}">backplane-abi</feature>
    <feature version="${project.version}">backplane-cuda</feature>
    <feature version="${project.version}">backplane-opencl</feature>
    <feature version="${project.version}">backplane-shell</feature>
    <feature version="${project.version}">backplane-workers</feature>
  </feature>

  <feature name="backplane-api" version="${project.version}" description="The APIs, and Declarative Services">
    <!-- The minimal Karaf does not carry the bundles of its own feature scr. -->
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.function/${osgi.function.version}</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.util.promise/${osgi.promise.version}</bundle>
    <bundle dependency="true">mvn:org.osgi/org.osgi.service.component/${osgi.component.version}</bundle>
    <bundle dependency="true">mvn:org.apache.felix/org.apache.felix.scr/${scr.version}</bundle>
    <bundle>mvn:org.backplane/diagnosis.api/${project.version}</bundle>
    <bundle>mvn:org.backplane/ffi.api/${project.version}</bundle>
    <bundle>mvn:org.backplane/gpu.api/${project.version}</bundle>
    <bundle>mvn:org.backplane/memory.api/${project.version}</bundle>
    <bundle>mvn:org.backplane/mpi.api/${project.version}</bundle>
  </feature>

  <feature name="backplane-jna" version="${project.version}" description="Calls to C through JNA, and native memory">
    <feature version="${project.version}">backplane-api</feature>
    <bundle dependency="true">mvn:net.java.dev.jna/jna/${jna.version}</bundle>
    <bundle dependency="true">mvn:org.ow2.asm/asm/${asm.version}</bundle>
    <bundle>mvn:org.backplane/ffi.core/${project.version}</bundle>
    <bundle>mvn:org.backplane/ffi.provider.jna/${project.version}</bundle>
    <bundle>mvn:org.backplane/memory.host/${project.version}</bundle>
  </feature>

  <feature name="backplane-ffm" version="${project.version}" description="Faster calls to C, on Java 22 and later">
    <feature version="${project.version}">backplane-jna</feature>
    <bundle>mvn:org.backplane/ffi.provider.ffm/${project.version}</bundle>
  </feature>

  <feature name="backplane-mpi" version="${project.version}" description="The Mpi service, with the provider in pure Java">
    <feature version="${project.version}">backplane-api</feature>
    <bundle>mvn:org.backplane/mpi.core/${project.version}</bundle>
    <bundle>mvn:org.backplane/mpi.provider.local/${project.version}</bundle>
  </feature>

  <feature name="backplane-openmpi" version="${project.version}" description="Open MPI">
    <feature version="${project.version}">backplane-mpi</feature>
    <feature version="${project.version}">backplane-jna</feature>
    <bundle>mvn:org.backplane/mpi.libmpi/${project.version}</bundle>
    <bundle>mvn:org.backplane/mpi.provider.openmpi/${project.version}</bundle>
  </feature>

  <feature name="backplane-mpich" version="${project.version}" description="MPICH and Intel MPI">
    <feature version="${project.version}">backplane-mpi</feature>
    <feature version="${project.version}">backplane-jna</feature>
    <bundle>mvn:org.backplane/mpi.libmpi/${project.version}</bundle>
    <bundle>mvn:org.backplane/mpi.provider.mpich/${project.version}</bundle>
  </feature>

  <feature name="backplane-abi" version="${project.version}" description="The standard ABI of MPI 5">
    <feature version="${project.version}">backplane-mpi</feature>
    <feature version="${project.version}">backplane-jna</feature>
    <bundle>mvn:org.backplane/mpi.libmpi/${project.version}</bundle>
    <bundle>mvn:org.backplane/mpi.provider.abi/${project.version}</bundle>
  </feature>

  <feature name="backplane-cuda" version="${project.version}" description="GPUs through CUDA">
    <feature version="${project.version}">backplane-jna</feature>
    <bundle>mvn:org.backplane/gpu.core/${project.version}</bundle>
    <bundle>mvn:org.backplane/gpu.provider.cuda/${project.version}</bundle>
  </feature>

  <feature name="backplane-opencl" version="${project.version}" description="GPUs through OpenCL">
    <feature version="${project.version}">backplane-jna</feature>
    <bundle>mvn:org.backplane/gpu.core/${project.version}</bundle>
    <bundle>mvn:org.backplane/gpu.provider.opencl/${project.version}</bundle>
  </feature>

  <feature name="backplane-workers" version="${project.version}" description="The Workers service">
    <feature version="${project.version}">backplane-mpi</feature>
    <bundle>mvn:org.backplane/mpi.workers/${project.version}</bundle>
  </feature>

  <feature name="backplane-shell" version="${project.version}" description="The commands in the scope backplane">
    <feature version="${project.version}">backplane-api</feature>
    <bundle>mvn:org.backplane/shell/${project.version}</bundle>
  </feature>

  <feature name="backplane-compat-openmpi" version="${project.version}" description="The package mpi of Open MPI's Java binding">
    <feature version="${project.version}">backplane-mpi</feature>
    <bundle>mvn:org.backplane/mpi.compat.common/${project.version}</bundle>
    <bundle>mvn:org.backplane/mpi.compat.openmpi/${project.version}</bundle>
  </feature>

  <feature name="backplane-compat-mpijava" version="${project.version}" description="The package mpi of mpiJava and MPJ Express">
    <feature version="${project.version}">backplane-mpi</feature>
    <bundle>mvn:org.backplane/mpi.compat.common/${project.version}</bundle>
    <bundle>mvn:org.backplane/mpi.compat.mpijava/${project.version}</bundle>
  </feature>

  <feature name="backplane-examples" version="${project.version}" description="Sample programs, such as heat">
    <feature version="${project.version}">backplane-mpi</feature>
    <bundle dependency="true">mvn:info.picocli/picocli/${picocli.version}</bundle>
    <bundle>mvn:org.backplane/examples/${project.version}</bundle>
  </feature>
</features>
