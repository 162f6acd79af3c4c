# `goreleaser release --snapshot --clean` builds every archive into dist/, and publishes nothing.
version: 2
project_name: pbench-site

builds:
  - env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    # The Go toolchain stamps the version from the tag.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files: [README*, LICENSE*, "*NOTICE*", docs/*]

checksum:
  name_template: checksums.txt
