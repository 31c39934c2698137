<configuration>
  <appender name="stderr" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%date{ISO8601} %-5level %logger{0}: %message%n</pattern>
    </encoder>
  </appender>
  <logger name="net.openhft" level="WARN"/>
  <root level="${FIRN_LOG_LEVEL:-WARN}">
    <appender-ref ref="stderr"/>
  </root>
</configuration>
