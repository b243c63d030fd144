@echo off
rem Starts the JVM of the backplane command on Windows, where the ranks are always threads of one JVM.
setlocal DisableDelayedExpansion

set "java="
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "java=%%~$PATH:j"
if not exist "%java%" (
  echo backplane: java.exe is missing. Install Java 17 or newer, and set JAVA_HOME to its folder. 1>&2
  exit /b 1
)

rem Without the last property Java would not pass on an argument that holds a quotation mark.
"%java%" "@%~dp0jvm.options" -XX:TieredStopAtLevel=1 --add-opens=java.base/java.net=ALL-UNNAMED -cp "%~dp0..\lib\*" ^
  -Dorg.backplane.nobash=true -Dorg.backplane.mpi.provider=local -Djdk.lang.Process.allowAmbiguousCommands=false ^
  org.backplane.launcher.Main %*
exit /b %ERRORLEVEL%
