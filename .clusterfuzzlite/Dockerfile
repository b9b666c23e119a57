FROM gcr.io/oss-fuzz-base/base-builder-rust
COPY . $SRC/gqlconform
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/gqlconform
