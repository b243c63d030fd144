<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension id="sample" point="org.eclipse.core.runtime.products">
    <product name="Backplane" application="org.eclipse.e4.ui.workbench.swt.E4Application">
      <property name="applicationXMI" value="org.backplane.rcp/sample/Application.e4xmi"/>
      <property name="applicationCSS" value="platform:/plugin/org.backplane.rcp/sample/style.css"/>
      <property name="persistState" value="false"/>
    </product>
  </extension>
</plugin>
