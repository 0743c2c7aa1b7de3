<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.warren</groupId>
    <artifactId>warren-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warren-bundles</artifactId>
  <packaging>pom</packaging>

  <name>Warren :: Bundles</name>
  <description>The parent of every OSGi bundle, the API and SPI included</description>

  <modules>
    <module>core</module>
    <module>ctl</module>
    <module>shell</module>
    <module>tls</module>
    <module>transport</module>
    <module>auth-jaas</module>
    <module>amqp</module>
    <module>queue</module>
    <module>routing</module>
    <module>journal</module>
    <module>http</module>
    <module>formats</module>
    <module>management</module>
    <module>metrics</module>
    <module>cluster</module>
    <module>curator</module>
    <module>quorum</module>
    <module>mirroring</module>
    <module>partition</module>
    <module>resolver</module>
    <module>server</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.metatype.annotations</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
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
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <extensions>true</extensions>
        <configuration>
          <!-- Exports and their versions come from @Export and @Version in package-info.java. -->
          <!-- Karaf hands com.sun.* to every bundle by boot delegation, and exports none of it. -->
          <bnd><![CDATA[
            Bundle-SymbolicName: io.$[replacestring;${project.artifactId};-;.]
            Import-Package: !org.jspecify.annotations, com.sun.*;resolution:=optional, *
            -noimportjava: true
            -fixupmessages: "Unused Import-Package instructions"
          ]]></bnd>
        </configuration>
        <executions>
          <execution>
            <id>jar</id>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
