# JupyterLab, the Go kernel, the notebooks and their data, ready to run with no network.
# Build from the root of the checkout:  docker build -f docker/Dockerfile -t discocat .

ARG GO_IMAGE=golang:1.26.8-bookworm
ARG MICROMAMBA_IMAGE=mambaorg/micromamba:2.9.0

FROM ${MICROMAMBA_IMAGE} AS micromamba

FROM ${GO_IMAGE}
RUN useradd --uid 1000 --create-home discocat \
 && install -d -o discocat -g discocat /work /output /home/discocat/src
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba

# Compose may run the image under any user ID, so all that it writes to is open to all.
USER discocat
ENV HOME=/home/discocat \
    GOPATH=/home/discocat/go \
    GOFLAGS="-trimpath -buildvcs=false" \
    CGO_ENABLED=0 \
    DISCOCAT_DATA=/home/discocat/data \
    PATH=/home/discocat/go/bin:${PATH}:/home/discocat/node/bin
WORKDIR /home/discocat/src
COPY --chown=discocat . .

# Datasets in docker/data/eval are used as they are; FETCH=no leaves it at those.
# Running the tour installs the lab and warms Go's caches. Node draws the stills of saved pages.
ARG FETCH=yes
RUN go install ./cmd/discocat \
 && mv docker/data "$DISCOCAT_DATA" \
 && if [ "$FETCH" = no ]; then export DISCOCAT_OFFLINE=1; else discocat fetch; fi \
 && export MAMBA_ROOT_PREFIX=/tmp/mamba npm_config_cache=/tmp/npm \
 && micromamba create --yes --quiet --prefix "$HOME/node" --override-channels --channel conda-forge nodejs=26.10.0 \
 && cd /work \
 && discocat lab --check --strict "$HOME/src/notebooks/00-tour.ipynb" \
 && rm -rf /tmp/mamba /tmp/npm "$HOME/.cache/discocat/lab/state" \
 && chmod -R a+rwX "$HOME"

ENV DISCOCAT_OFFLINE=1 GOPROXY=off
WORKDIR /work
EXPOSE 8888
CMD ["discocat", "lab", "--dir", "/work", "--ip", "0.0.0.0", "--port", "8888", "--no-browser"]
