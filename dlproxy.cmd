@echo off
rem Runs the command line, and builds it first if its jar is missing.
setlocal DisableDelayedExpansion
set "dlproxy_home=%~dp0"
set "dlproxy_jar=%dlproxy_home%cli\target\dlproxy.jar"
if exist "%dlproxy_jar%" goto run

where /q mvn
if errorlevel 1 goto no_maven
>&2 echo Building dlproxy, this once...
pushd "%dlproxy_home%"
call mvn --batch-mode --quiet "-Dmaven.test.skip=true" --projects cli --also-make package >&2
set "dlproxy_built=%errorlevel%"
popd
if not "%dlproxy_built%"=="0" exit /b %dlproxy_built%

:run
rem No block in parentheses here: one in a path or a statement would end it.
set "dlproxy_java=java"
if defined JAVA_HOME set "dlproxy_java=%JAVA_HOME%\bin\java.exe"
set "dlproxy_path=%dlproxy_jar%"
if defined DLPROXY_CLASSPATH set "dlproxy_path=%dlproxy_jar%;%DLPROXY_CLASSPATH%"
"%dlproxy_java%" --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%dlproxy_path%" io.dlproxy.cli.Main %*
exit /b %errorlevel%

:no_maven
>&2 echo dlproxy: Maven is needed to build "%dlproxy_jar%". Install it, with JDK 17 or later.
exit /b 1
