<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.backplane</groupId>
    <artifactId>backplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>distribution</artifactId>
  <packaging>pom</packaging>
  <description>Assembles the command and its bundles in target/backplane</description>

  <properties>
    <home>${project.build.directory}/backplane</home>
    <!-- These go to lib, the command's class path. Every other dependency is a bundle. -->
    <lib>
      launcher, diagnosis.api, gpu.api, memory.api, mpi.api, org.apache.felix.framework, org.osgi.service.component,
      org.osgi.util.function, org.osgi.util.promise, picocli, gson, commons-io
    </lib>
    <compile.only>animal-sniffer-annotations, org.osgi.namespace.extender</compile.only>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>launcher</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.scr</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>memory.host</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>ffi.provider.jna</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>mpi.core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>mpi.provider.openmpi</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>gpu.core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>gpu.provider.opencl</artifactId>
    </dependency>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>examples</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>bin</id>
            <phase>package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <outputDirectory>${home}/bin</outputDirectory>
              <resources>
                <resource>
                  <directory>src/main/bin</directory>
                </resource>
              </resources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <includeScope>runtime</includeScope>
          <stripVersion>true</stripVersion>
          <silent>true</silent>
        </configuration>
        <executions>
          <execution>
            <id>lib</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeArtifactIds>${lib}</includeArtifactIds>
              <outputDirectory>${home}/lib</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>bundles</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <excludeArtifactIds>${lib}, ${compile.only}</excludeArtifactIds>
              <outputDirectory>${home}/bundles</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>ffm</id>
      <activation>
        <jdk>[22,)</jdk>
      </activation>
      <dependencies>
        <dependency>
          <groupId>org.backplane</groupId>
          <artifactId>ffi.provider.ffm</artifactId>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
