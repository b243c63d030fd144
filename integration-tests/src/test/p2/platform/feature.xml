<?xml version="1.0" encoding="UTF-8"?>
<feature id="platform" version="1.0.0">
  <plugin id="org.eclipse.osgi" version="0.0.0"/>
</feature>
