<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.backplane</groupId>
    <artifactId>backplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>gpu.provider.cuda</artifactId>
  <description>NVIDIA GPUs through the CUDA driver API, with NVRTC for source code</description>

  <dependencies>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>gpu.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>memory.host</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>diagnosis.api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>ffi.provider.jna</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>ffi.core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
