<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>repository</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>backplane-repository</baseDirectory>
  <fileSets>
    <!-- What Maven notes of an installation holds its time. -->
    <fileSet>
      <directory>target/repository</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>**/maven-metadata*.xml</exclude>
        <exclude>**/_remote.repositories</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>target/legal</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
