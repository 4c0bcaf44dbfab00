# Build from the top of the repository, since go.mod takes the library from there:
#   docker build -f examples/kubernetes/Dockerfile -t IMAGE .
FROM golang:1.26 AS build
COPY . /src
WORKDIR /src/examples/kubernetes
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 go build -trimpath -buildvcs=false -tags timetzdata -o /classads-scheduler .

FROM scratch
COPY --from=build /classads-scheduler /classads-scheduler
USER 65532:65532
ENTRYPOINT ["/classads-scheduler"]
