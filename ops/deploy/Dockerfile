# From the root of a checkout: docker build -f ops/deploy/Dockerfile -t firn .
FROM maven:3-eclipse-temurin-25 AS build
COPY . /source
RUN /source/bin/maven -Prelease package -Dmaven.test.skip \
    && mkdir /opt/firn && tar -xzf /source/target/firn-*.tar.gz -C /opt/firn --strip-components=1

# Chronicle Map compiles a class as it starts, so a JRE is not enough.
FROM eclipse-temurin:25-jdk
COPY --from=build /opt/firn /opt/firn
ENV PATH=/opt/firn/bin:$PATH FIRN_AOT_DIR=/var/cache/firn FIRN_DATA=/var/lib/firn FIRN_BIND=0.0.0.0
RUN useradd --uid 8765 --create-home firn \
    && install -d -o firn -m 700 /var/lib/firn /var/cache/firn /etc/firn
USER 8765
# The first run makes the start-up cache.
RUN firn --version
VOLUME /var/lib/firn
EXPOSE 8765 8766 8766/udp 8767
ENTRYPOINT ["firn"]
CMD ["server"]
