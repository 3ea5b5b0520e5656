<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.holdall</groupId>
    <artifactId>holdall-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>holdall-json</artifactId>
  <description>JSON in and out, on Jackson.</description>

  <properties>
    <module.name>dev.holdall.json</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.holdall</groupId>
      <artifactId>holdall-core</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>2.21.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- What Spring Boot 3.4.13, 3.5.6 and 4.0.0 pin, for OldJacksonTest. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>annotations-2.18.5</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>get</goal>
            </goals>
            <configuration>
              <artifact>com.fasterxml.jackson.core:jackson-annotations:2.18.5</artifact>
            </configuration>
          </execution>
          <execution>
            <id>annotations-2.19.2</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>get</goal>
            </goals>
            <configuration>
              <artifact>com.fasterxml.jackson.core:jackson-annotations:2.19.2</artifact>
            </configuration>
          </execution>
          <execution>
            <id>databind-3.0.2</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>get</goal>
            </goals>
            <configuration>
              <artifact>tools.jackson.core:jackson-databind:3.0.2</artifact>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <holdall.repository>${settings.localRepository}</holdall.repository>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
