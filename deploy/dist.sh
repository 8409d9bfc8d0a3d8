#!/bin/sh
# Writes one archive for each platform, and SHA256SUMS. `make dist` runs it.
# Usage: VERSION=v1.2.3 deploy/dist.sh DIRECTORY OS/ARCH...
set -eu

mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

archives=
for platform; do
	os="${platform%/*}" arch="${platform#*/}"
	name="slidesolver_${VERSION}_${os}_${arch}"
	GOOS="$os" GOARCH="$arch" make --no-print-directory -s install BINDIR="$stage/$name" VERSION="$VERSION"
	go run ./deploy/notices -goos "$os" -goarch "$arch" ./cmd/server >"$stage/$name/THIRD_PARTY_NOTICES.txt"
	mkdir "$stage/$name/api"
	cp api/openapi.yaml "$stage/$name/api/"
	cp -R README.md docs "$stage/$name/"
	if [ "$os" = windows ]; then
		archive="$name.zip"
		rm -f "$out/$archive"
		(cd "$stage" && zip -qr "$out/$archive" "$name")
	else
		archive="$name.tar.gz"
		tar -C "$stage" -czf "$out/$archive" "$name"
	fi
	archives="$archives $archive"
	echo "$out/$archive"
done

cd "$out"
checksum=$(command -v sha256sum || echo 'shasum -a 256')
# shellcheck disable=SC2086 # both are lists of words
$checksum $archives >SHA256SUMS
