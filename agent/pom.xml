<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.dlproxy</groupId>
    <artifactId>dlproxy-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>dlproxy-agent</artifactId>
  <description>The Java agent, which rewrites SQL inside a program's own copy of Microsoft's driver.</description>

  <properties>
    <shaded.package>io.dlproxy.agent.shaded</shaded.package>
    <third-party.unbundled>mssql-jdbc</third-party.unbundled>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.dlproxy</groupId>
      <artifactId>dlproxy-runtime</artifactId>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>${byte-buddy.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>dlproxy-agent-classes</finalName>
    <plugins>
      <!-- The JVM puts an agent on the system class path, where it would hide the program's classes, dlproxy's too. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/dlproxy-agent.jar</outputFile>
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Premain-Class>io.dlproxy.agent.Agent</Premain-Class>
                  </manifestEntries>
                </transformer>
              </transformers>
              <relocations combine.children="append">
                <relocation>
                  <pattern>io.dlproxy.catalog</pattern>
                  <shadedPattern>${shaded.package}.io.dlproxy.catalog</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.dlproxy.runtime</pattern>
                  <shadedPattern>${shaded.package}.io.dlproxy.runtime</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>io.dlproxy.rewriter</pattern>
                  <shadedPattern>${shaded.package}.io.dlproxy.rewriter</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
