<?xml version="1.0" encoding="UTF-8"?>
<!-- Generates what goes into the packages beside the jars. Maven runs it, and gives it its properties. -->
<project default="all" xmlns:if="ant:if">
  <property name="out" location="${project.build.directory}"/>
  <property name="java" location="${java.home}/bin/java"/>

  <target name="all" depends="legal, completion, karaf, p2, timeless"/>

  <target name="legal">
    <copy todir="${out}/legal">
      <file file="../../LICENSE"/>
      <file file="src/NOTICE"/>
    </copy>
  </target>

  <target name="completion">
    <mkdir dir="${out}/completions"/>
    <java jvm="${java}" classname="picocli.AutoComplete" fork="true" failonerror="true">
      <classpath><fileset dir="../target/backplane/lib" includes="*.jar"/></classpath>
      <jvmarg value="-XX:TieredStopAtLevel=1"/>
      <arg value="--completionScript=${out}/completions/backplane"/>
      <arg value="org.backplane.launcher.BackplaneCommand"/>
    </java>
  </target>

  <target name="karaf">
    <copy file="src/karaf/features.xml" tofile="${out}/features.xml">
      <filterchain><expandproperties/></filterchain>
    </copy>
    <copy file="${out}/features.xml"
          tofile="${repository}/org/backplane/packages/${project.version}/packages-${project.version}-features.xml"/>
  </target>

  <!-- Writes the arguments with which java starts an Equinox that has p2 in it. -->
  <target name="equinox">
    <pathconvert property="equinox.bundles" pathsep=",">
      <sort>
        <fileset dir="${out}/equinox" includes="org.eclipse.*, *.scr.jar, *.component.jar, *.prefs.jar, org.osgi.util.*, bc*, *sat4j*, xz*"
                 excludes="org.eclipse.osgi.jar, *.launcher.jar"/>
      </sort>
      <chainedmapper>
        <flattenmapper/>
        <filtermapper>
          <replaceregex pattern="(scr|equinox.common|core.runtime|frameworkadmin.*|manipulator).jar" replace="\0@start"/>
        </filtermapper>
      </chainedmapper>
    </pathconvert>
    <pathconvert property="equinox" dirsep="/"><path location="${out}/equinox"/></pathconvert>
    <echo file="${out}/equinox/arguments" encoding="${native.encoding}">
      -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dsun.misc.unsafe.memory.access=allow
      -Dosgi.bundles=${equinox.bundles}
      "-Dosgi.framework=file:${equinox}/org.eclipse.osgi.jar" -Dosgi.compatibility.bootdelegation=true
      -jar "${equinox}/org.eclipse.equinox.launcher.jar" -nosplash -consoleLog -data @none
    </echo>
  </target>

  <macrodef name="feature">
    <attribute name="name"/>
    <sequential>
      <copy todir="${out}/features/@{name}">
        <fileset dir="src/p2/@{name}"/>
        <filterchain><expandproperties/></filterchain>
      </copy>
      <!-- A zip holds local time, so this is the same in every zone. -->
      <touch datetime="2000-01-01" pattern="yyyy-MM-dd"><fileset dir="${out}/features/@{name}"/></touch>
      <zip destfile="${out}/p2-source/features/@{name}.jar" basedir="${out}/features/@{name}"/>
    </sequential>
  </macrodef>

  <target name="p2" depends="equinox">
    <loadresource property="bundle.version">
      <string value="${project.version}"/>
      <filterchain><replacestring from="-" to="."/></filterchain>
    </loadresource>
    <copy todir="${out}/p2-source/plugins" flatten="true">
      <fileset dir="${repository}" includes="**/*.jar"
               excludes="**/launcher*.jar, **/mpi.junit*.jar, **/org.apache.felix.framework*.jar"/>
    </copy>
    <available property="ffm" file="${repository}/org/backplane/ffi.provider.ffm"/>
    <feature name="runtime"/>
    <feature name="rcp"/>
    <feature name="ffm" if:set="ffm"/>
    <exec executable="${java}" failonerror="true" timeout="120000">
      <arg value="@${out}/equinox/arguments"/>
      <arg line="-application org.eclipse.equinox.p2.publisher.FeaturesAndBundlesPublisher -publishArtifacts"/>
      <arg line="-metadataRepositoryName Backplane -artifactRepositoryName Backplane"/>
      <arg value="-configuration"/><arg file="${out}/equinox/configuration"/>
      <arg value="-source"/><arg file="${out}/p2-source"/>
      <arg value="-metadataRepository"/><arg value="file:${out}/p2"/>
      <arg value="-artifactRepository"/><arg value="file:${out}/p2"/>
    </exec>
  </target>

  <!-- Both tools write down the time, which would make each build differ. -->
  <target name="timeless">
    <replaceregexp file="${repository}/index.xml" match=" increment=&quot;\d+&quot;" replace="" encoding="UTF-8"/>
    <replaceregexp match="(name='p2.timestamp' value=')\d+" replace="\10" encoding="UTF-8">
      <fileset dir="${out}/p2" includes="*.xml"/>
    </replaceregexp>
  </target>
</project>
