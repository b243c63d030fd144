<?xml version="1.0" encoding="UTF-8"?>
<!-- It has no parent, whose versions of other libraries would be forced on whoever imports it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>org.backplane</groupId>
  <artifactId>bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Backplane BOM</name>
  <description>The version of each jar of Backplane</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0.txt</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency><groupId>org.backplane</groupId><artifactId>deploy</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>diagnosis.api</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>examples</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>ffi.api</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>ffi.core</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>ffi.provider.ffm</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>ffi.provider.jna</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>gpu.api</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>gpu.core</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>gpu.provider.cuda</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>gpu.provider.opencl</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>launcher</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>launcher.api</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>memory.api</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>memory.host</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.api</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.compat.common</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.compat.mpijava</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.compat.openmpi</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.core</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.junit</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.libmpi</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.provider.abi</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.provider.local</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.provider.mpich</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.provider.openmpi</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>mpi.workers</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>rcp</artifactId><version>${project.version}</version></dependency>
      <dependency><groupId>org.backplane</groupId><artifactId>shell</artifactId><version>${project.version}</version></dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <!-- So that "mvn spotless:apply" passes this module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
