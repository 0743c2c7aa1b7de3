<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-itests</artifactId>
  <packaging>pom</packaging>

  <name>Warren :: Integration tests</name>
  <description>Tests and benchmarks that run the distribution</description>

  <modules>
    <module>architecture</module>
    <module>partition</module>
    <module>harness</module>
    <module>container</module>
    <module>protocol</module>
    <module>ctl</module>
    <module>clients</module>
    <module>management</module>
    <module>security</module>
    <module>definitions</module>
    <module>faults</module>
    <module>cluster</module>
    <module>benchmark</module>
    <module>demo</module>
  </modules>

  <properties>
    <warren.distribution>${maven.multiModuleProjectDirectory}/assembly/target/warren-${project.version}.tar.gz</warren.distribution>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <warren.distribution>${warren.distribution}</warren.distribution>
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
