@echo off
rem Starts Mulligan from a package, or from a checkout that "mvn -Dquick -DskipTests package" has built.
setlocal
set "mulligan_jar=%~dp0..\mulligan-app.jar"
if not exist "%mulligan_jar%" set "mulligan_jar=%~dp0..\mulligan-app\target\mulligan-app.jar"
if not exist "%mulligan_jar%" (
  echo mulligan: not built yet; run: mvn -Dquick -DskipTests package 1>&2
  exit /b 125
)
set "mulligan_java=java"
if exist "%JAVA_HOME%\bin\java.exe" set "mulligan_java=%JAVA_HOME%\bin\java.exe"
"%mulligan_java%" -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 ^
  -Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider -Dslf4j.internal.verbosity=ERROR ^
  %MULLIGAN_JAVA_OPTS% -jar "%mulligan_jar%" %*
exit /b %ERRORLEVEL%
