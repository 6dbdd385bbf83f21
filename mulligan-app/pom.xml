<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mulligan</groupId>
    <artifactId>mulligan</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mulligan-app</artifactId>
  <description>The mulligan command</description>

  <dependencies>
    <dependency>
      <groupId>dev.mulligan</groupId>
      <artifactId>mulligan-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.mulligan</groupId>
      <artifactId>mulligan-classify</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.mulligan</groupId>
      <artifactId>mulligan-ledger</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.networknt</groupId>
      <artifactId>json-schema-validator</artifactId>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <properties>
    <!-- Tests tagged "peers" need real clients and servers; .ci/run installs those and sets these two. -->
    <it.groups />
    <it.excludedGroups>peers</it.excludedGroups>
  </properties>

  <build>
    <finalName>mulligan-app</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The launcher tells by this jar's age whether the build and its start cache are current. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.mulligan.app.Main</mainClass>
              <addClasspath>true</addClasspath>
              <classpathPrefix>lib/</classpathPrefix>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <groups>${it.groups}</groups>
          <excludedGroups>${it.excludedGroups}</excludedGroups>
          <systemPropertyVariables>
            <mulligan.checkout>${project.parent.basedir}</mulligan.checkout>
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
