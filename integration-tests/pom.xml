<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.backplane</groupId>
    <artifactId>backplane</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>integration-tests</artifactId>
  <description>Tests that run real jobs, and the bundle of programs that those jobs run</description>

  <dependencies>
    <dependency>
      <groupId>org.backplane</groupId>
      <artifactId>mpi.api</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>test-programs</finalName>
    <plugins>
      <!-- Classes named *IT run in "verify", when the distribution and the test bundle exist. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <backplane.checkout>${project.basedir}/..</backplane.checkout>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
