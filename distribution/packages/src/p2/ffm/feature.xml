<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.backplane.ffm" version="${bundle.version}" label="Backplane on Java 22" provider-name="Backplane">
  <description>Faster calls to C, through java.lang.foreign</description>
  <license url="https://www.apache.org/licenses/LICENSE-2.0.txt">Apache License 2.0</license>
  <requires>
    <import feature="org.backplane.runtime" version="${bundle.version}" match="perfect"/>
  </requires>
  <plugin id="org.backplane.ffi.provider.ffm" version="${bundle.version}" unpack="false"/>
</feature>
