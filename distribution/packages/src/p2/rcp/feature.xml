<?xml version="1.0" encoding="UTF-8"?>
<feature id="org.backplane.rcp" version="${bundle.version}" label="Backplane views" provider-name="Backplane">
  <description>e4 parts for providers, devices and topologies</description>
  <license url="https://www.apache.org/licenses/LICENSE-2.0.txt">Apache License 2.0</license>
  <requires>
    <import feature="org.backplane.runtime" version="${bundle.version}" match="perfect"/>
  </requires>
  <plugin id="org.backplane.rcp" version="${bundle.version}" unpack="false"/>
</feature>
