# podman build --format docker -t fire .      (the OCI format has no place for a health check)
# docker build -f Containerfile -t fire .
# See docs/serving.md.

FROM debian:13-slim AS base
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/*
ENV PATH=/opt/fire/bin:$PATH \
    SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt

FROM base AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends make \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
# The environment is a layer of its own, so a change to the code does not download it again.
COPY environment.yml ./
COPY scripts/environment.sh scripts/
RUN scripts/environment.sh environment.yml .deps/build
COPY . .
RUN make install PREFIX=/opt/fire CMAKE_FLAGS=-DFIRE_TESTS=OFF
# A fit downloads the encoder and checks it, and shows that the installation works.
RUN XDG_CACHE_HOME=/opt/fire/cache fire demo -o /tmp/demo.fire \
    && chmod -R a+rX /opt/fire

FROM base
COPY --from=build /opt/fire /opt/fire
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data fire \
    && install --directory --owner fire --group fire /data
ENV XDG_CACHE_HOME=/opt/fire/cache
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/health/ready"]
ENTRYPOINT ["fire"]
CMD ["serve", "/data/shop.fire", "--host", "0.0.0.0", "--port", "8080"]
