# Any Debian 12 or newer will do.
ARG BASE=debian:13-slim
FROM ${BASE}

RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates tini libseccomp2 python3-venv \
        gcc g++ default-jdk-headless libjson-simple-java nodejs rustc \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home botbattle \
    && install --directory --owner botbattle --group botbattle --mode 700 /data

COPY . /tmp/source
RUN python3 -m venv /opt/botbattle \
    && /opt/botbattle/bin/pip install --quiet --no-cache-dir \
        --constraint /tmp/source/constraints.txt '/tmp/source[cluster,lti,oidc,postgres]' \
    && ln --symbolic /opt/botbattle/bin/botbattle /opt/botbattle/bin/dask /usr/local/bin/ \
    && rm -rf /tmp/source

# With XDG_DATA_HOME, every command finds the data with no --data.
ENV XDG_DATA_HOME=/data BOTBATTLE_CONTAINER=1 BOTBATTLE_SANDBOX=landlock \
    PYTHONUNBUFFERED=1 LANG=C.UTF-8
USER 10001:10001
WORKDIR /home/botbattle
VOLUME /data
EXPOSE 8000
# tini reaps orphans, and reports the server's orderly stop (130) as a success.
ENTRYPOINT ["tini", "-e", "130", "--"]
CMD ["botbattle", "serve", "--host=0.0.0.0", "--sandbox=on", "--no-browser"]
