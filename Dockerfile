FROM rust:1.95-trixie AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target \
    cargo build --release --locked --package bettler \
    && cp target/release/bettler . \
    && python3 packaging/licences.py LICENSE-THIRD-PARTY

FROM debian:trixie-slim
# Matrix goes by the system's certificates. The fonts draw names in scripts that the built-in one lacks.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home bettler \
    && install --directory --owner=bettler --group=bettler --mode=0700 /data
COPY --from=build /source/bettler /usr/local/bin/
COPY --from=build /source/LICENSE-* /usr/share/doc/bettler/

USER 10001:10001
WORKDIR /data
VOLUME /data
ENV BETTLER_DATA_DIR=/data BETTLER_MONITORING_PORT=9464
HEALTHCHECK --start-period=60s CMD ["bettler", "health"]
ENTRYPOINT ["bettler"]
CMD ["run"]
