<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.backplane</groupId>
    <artifactId>backplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>shell</artifactId>
  <description>Gogo commands for providers, devices, open handles, the preference and programs</description>

  <dependencies>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>diagnosis.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>gpu.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>mpi.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.gogo.runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.cm</artifactId>
    </dependency>
  </dependencies>
</project>
