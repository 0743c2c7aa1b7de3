<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-itests</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-cluster-tests</artifactId>

  <name>Warren :: Integration tests :: Cluster</name>
  <description>Clusters of real nodes, with faults between and under them</description>

  <properties>
    <skipped.tags>large</skipped.tags>
  </properties>

  <dependencies>
    <!-- Only so that the distribution is built first. -->
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-assembly</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-harness</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- For a strategy that a test deploys. -->
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-spi</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <excludedGroups>${skipped.tags}</excludedGroups>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Adds five and seven nodes, and the test that needs an installed ZooKeeper. -->
    <profile>
      <id>large-clusters</id>
      <properties>
        <skipped.tags/>
      </properties>
    </profile>
  </profiles>
</project>
