<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-assembly</artifactId>
  <packaging>pom</packaging>

  <name>Warren :: Distribution</name>
  <description>Karaf with Warren's bundles, as a tar.gz that runs offline</description>

  <!-- The Karaf plugin reads scopes: compile is for start-up, runtime for boot, and test is ignored. -->
  <dependencies>
    <dependency>
      <groupId>org.apache.karaf.features</groupId>
      <artifactId>framework</artifactId>
      <version>${karaf.version}</version>
      <type>kar</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.karaf.features</groupId>
      <artifactId>standard</artifactId>
      <version>${karaf.version}</version>
      <type>xml</type>
      <classifier>features</classifier>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-features</artifactId>
      <version>${project.version}</version>
      <type>xml</type>
      <classifier>features</classifier>
    </dependency>
    <dependency>
      <groupId>io.warren</groupId>
      <artifactId>warren-launcher</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.apache.karaf.tooling</groupId>
        <artifactId>karaf-maven-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>assembly</goal>
            </goals>
            <configuration>
              <javase>17</javase>
              <framework>framework</framework>
              <installAllFeaturesByDefault>false</installAllFeaturesByDefault>
              <!-- Start-up features are resolved here, once, and not by every node as it boots. -->
              <startupFeatures>
                <feature>jaas-boot</feature>
                <feature>warren-server</feature>
              </startupFeatures>
              <installedBundles>
                <!-- It does not run here. It completes the system folder as a repository for a stock Karaf. -->
                <bundle>mvn:io.warren/warren-shell/${project.version}</bundle>
                <!-- The other partition strategies, whose features are installed when one is named. -->
                <bundle>mvn:io.warren/warren-partition-ignore/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-pause-if-all-down/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-autoheal/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-static-quorum/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-keep-majority/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-keep-oldest/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-keep-referee/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-down-all/${project.version}</bundle>
                <bundle>mvn:io.warren/warren-partition-lease-majority/${project.version}</bundle>
              </installedBundles>
              <blacklistedBundles>
                <!-- It would rewrite a value that holds $[...], such as a password. -->
                <bundle>mvn:org.apache.felix/org.apache.felix.configadmin.plugin.interpolation</bundle>
              </blacklistedBundles>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>warren-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <tarLongFileMode>posix</tarLongFileMode>
              <descriptors>
                <descriptor>src/main/assembly/distribution.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
