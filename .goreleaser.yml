version: 2
project_name: gcops

before:
  hooks:
    - .ci/release-files bin/release

builds:
  - main: ./cmd/gcops
    tool: .ci/go
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    ldflags: ["-s -w -X {{ .ModulePath }}/cmd/internal/commands/sdk.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post: cp "{{ .Path }}" "bin/release/module/binary/gcops_{{ .Os }}_{{ .Arch }}{{ .Ext }}"

# Every file has a fixed owner, mode and time, so that one commit always gives the same archives.
archives:
  - id: program
    name_template: "gcops_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    format_overrides: [{ goos: windows, formats: [zip] }]
    builds_info: &program { owner: root, group: root, mode: 0755, mtime: "{{ .CommitDate }}" }
    files:
      - { src: LICENSE, info: &text { owner: root, group: root, mode: 0644, mtime: "{{ .CommitDate }}" } }
      - { src: bin/release/module/NOTICES, dst: NOTICES, info: *text }
      - { src: bin/release/completions, dst: completions, info: *text }
  - id: terraform
    meta: true
    name_template: "gcops_{{ .Version }}_terraform"
    wrap_in_directory: gcops
    files:
      - { src: LICENSE, info: *text }
      - { src: bin/release/module/NOTICES, dst: NOTICES, info: *text }
      - { src: bin/release/module/*.tf, strip_parent: true, info: *text }
      - { src: bin/release/module/.gitattributes, strip_parent: true, info: *text }
      - { src: bin/release/module/shims/*, dst: shims, info: *program }
      - { src: bin/release/module/binary/*.tf*, dst: binary, info: *text }
      - { src: bin/release/module/binary/gcops_*, dst: binary, info: *program }

checksum:
  name_template: checksums.txt

changelog:
  disable: true
