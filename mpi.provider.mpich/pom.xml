<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.backplane</groupId>
    <artifactId>backplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mpi.provider.mpich</artifactId>
  <description>MPICH 4 and 5 and Intel MPI: ABI table, discovery, launch command and quirks</description>

  <dependencies>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>mpi.libmpi</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>ffi.core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>mpi.libmpi</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
