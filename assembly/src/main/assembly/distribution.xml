<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>distribution</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <fileSets>
    <fileSet>
      <directory>src/main/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>src/main/etc</directory>
      <outputDirectory>etc</outputDirectory>
      <fileMode>0644</fileMode>
    </fileSet>
    <!-- Karaf's scripts stay out, as they write into the installation. So does its log configuration: the server bundle makes one. -->
    <fileSet>
      <directory>${project.build.directory}/assembly</directory>
      <outputDirectory>.</outputDirectory>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <includes>
        <include>etc/config.properties</include>
        <include>etc/java.util.logging.properties</include>
        <include>etc/jre.properties</include>
        <include>etc/org.apache.karaf.features.xml</include>
        <include>etc/startup.properties</include>
        <include>etc/system.properties</include>
        <include>lib/boot/*.jar</include>
        <include>lib/jdk9plus/*.jar</include>
        <include>system/**</include>
      </includes>
      <excludes>
        <!-- It needs the JDK's own modules patched, which turns off class data sharing and slows every start. -->
        <exclude>lib/boot/org.apache.karaf.specs.activator-*.jar</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>src/main/filtered/org.apache.karaf.features.cfg</source>
      <outputDirectory>etc</outputDirectory>
      <fileMode>0644</fileMode>
      <filtered>true</filtered>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <scope>test</scope>
      <includes>
        <include>io.warren:warren-launcher</include>
      </includes>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>lib/boot</outputDirectory>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
