<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.backplane</groupId>
    <artifactId>backplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mpi.workers</artifactId>
  <description>Runs worker ranks for an application that no launcher has started</description>

  <dependencies>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>diagnosis.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>mpi.api</artifactId>
    </dependency>
  </dependencies>
</project>
