<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.backplane.runtime" version="${bundle.version}" label="Backplane" provider-name="Backplane">
  <description>MPI and GPUs as OSGi services, with every provider</description>
  <license url="https://www.apache.org/licenses/LICENSE-2.0.txt">Apache License 2.0</license>
  <plugin id="org.backplane.diagnosis.api" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.ffi.api" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.ffi.core" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.ffi.provider.jna" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.gpu.api" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.gpu.core" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.gpu.provider.cuda" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.gpu.provider.opencl" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.memory.api" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.memory.host" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.api" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.core" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.libmpi" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.provider.abi" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.provider.local" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.provider.mpich" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.provider.openmpi" version="${bundle.version}" unpack="false"/>
  <plugin id="org.backplane.mpi.workers" version="${bundle.version}" unpack="false"/>
</feature>
