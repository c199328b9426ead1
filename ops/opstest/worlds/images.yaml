# Each digest is the SHA-256 of its content.
hosts/gcr.io: {serves: registry}
hosts/us-docker.pkg.dev: {serves: registry}

registry/gcr.io/demo/web/blobs/sha256:9e95e43f8da2ec5bab207fba6a275150f86bc30db50dcc2ce225f51d0d29b94c: {content: '{"os":"one"}'}
registry/gcr.io/demo/web/manifests/sha256:8663a6a8416cfec05dd07699449637db13edd7f5de3da1a7c0ef9d7543bf78d4:
  mediaType: application/vnd.docker.distribution.manifest.v2+json
  created: "1709557567890"
  content: '{"schemaVersion":2,"mediaType":"application/vnd.docker.distribution.manifest.v2+json","config":{"digest":"sha256:9e95e43f8da2ec5bab207fba6a275150f86bc30db50dcc2ce225f51d0d29b94c","size":12},"layers":[]}'
registry/gcr.io/demo/web/tags/v1: {digest: "sha256:8663a6a8416cfec05dd07699449637db13edd7f5de3da1a7c0ef9d7543bf78d4"}

registry/gcr.io/demo/web/blobs/sha256:052a7d45f1c9f027c7c1f92aa9c36940538bce1fb4ea867e58f74b73402f5ffe: {content: '{"os":"two"}'}
registry/gcr.io/demo/web/manifests/sha256:a262fe2d90c70ddc092a36ba3ed005d42bce7e735a887927026a58509e11c04b:
  mediaType: application/vnd.docker.distribution.manifest.v2+json
  created: "1741093567000"
  content: '{"schemaVersion":2,"mediaType":"application/vnd.docker.distribution.manifest.v2+json","config":{"digest":"sha256:052a7d45f1c9f027c7c1f92aa9c36940538bce1fb4ea867e58f74b73402f5ffe","size":12},"layers":[]}'
registry/gcr.io/demo/web/tags/latest: {digest: "sha256:a262fe2d90c70ddc092a36ba3ed005d42bce7e735a887927026a58509e11c04b"}
registry/gcr.io/demo/web/tags/v2: {digest: "sha256:a262fe2d90c70ddc092a36ba3ed005d42bce7e735a887927026a58509e11c04b"}

registry/gcr.io/demo/web/blobs/sha256:89e4c185205132012e08c3cd178967315c784f9dc8f5e1e2f3732a890da168b2: {content: '{"os":"old"}'}
registry/gcr.io/demo/web/manifests/sha256:63fbde42f101abb8222a794b86c37c12c67a030d37484bb68f29ed084545b444:
  mediaType: application/vnd.docker.distribution.manifest.v2+json
  created: "1672531199000"
  content: '{"schemaVersion":2,"mediaType":"application/vnd.docker.distribution.manifest.v2+json","config":{"digest":"sha256:89e4c185205132012e08c3cd178967315c784f9dc8f5e1e2f3732a890da168b2","size":12},"layers":[]}'

registry/gcr.io/demo/team/tool/blobs/sha256:5809269daf2d55e988b09feecc13180c284754e4d2376d0f7297ab7c6a90b358: {content: '{"os":"linux"}'}
registry/gcr.io/demo/team/tool/manifests/sha256:a0b475eacb774698c608304e9ad4a139c6e1e8d65844119d173f5b15aeb6c3bd:
  mediaType: application/vnd.docker.distribution.manifest.v2+json
  created: "1735689600000"
  content: '{"schemaVersion":2,"mediaType":"application/vnd.docker.distribution.manifest.v2+json","config":{"digest":"sha256:5809269daf2d55e988b09feecc13180c284754e4d2376d0f7297ab7c6a90b358","size":14},"layers":[]}'

registry/gcr.io/demo/team/tool/manifests/sha256:d1f8a6f5a2a6ba606160a4db233334266e62cca63c3f97e9c2e33a4b8676038b:
  mediaType: application/vnd.docker.distribution.manifest.list.v2+json
  created: "0"
  content: '{"schemaVersion":2,"mediaType":"application/vnd.docker.distribution.manifest.list.v2+json","manifests":[{"mediaType":"application/vnd.docker.distribution.manifest.v2+json","digest":"sha256:a0b475eacb774698c608304e9ad4a139c6e1e8d65844119d173f5b15aeb6c3bd","size":202,"platform":{"os":"linux","architecture":"amd64"}}]}'
registry/gcr.io/demo/team/tool/tags/multi: {digest: "sha256:d1f8a6f5a2a6ba606160a4db233334266e62cca63c3f97e9c2e33a4b8676038b"}

registry/us-docker.pkg.dev/demo/apps/web/blobs/sha256:9e95e43f8da2ec5bab207fba6a275150f86bc30db50dcc2ce225f51d0d29b94c: {content: '{"os":"one"}'}
registry/us-docker.pkg.dev/demo/apps/web/manifests/sha256:8663a6a8416cfec05dd07699449637db13edd7f5de3da1a7c0ef9d7543bf78d4:
  mediaType: application/vnd.docker.distribution.manifest.v2+json
  created: "1709557567890"
  content: '{"schemaVersion":2,"mediaType":"application/vnd.docker.distribution.manifest.v2+json","config":{"digest":"sha256:9e95e43f8da2ec5bab207fba6a275150f86bc30db50dcc2ce225f51d0d29b94c","size":12},"layers":[]}'
registry/us-docker.pkg.dev/demo/apps/web/tags/v1: {digest: "sha256:8663a6a8416cfec05dd07699449637db13edd7f5de3da1a7c0ef9d7543bf78d4"}

artifactregistry/projects/demo/locations/us/repositories/apps: {format: DOCKER}
artifactregistry/projects/demo/locations/us/repositories/jars: {format: MAVEN}
artifactregistry/projects/demo/locations/us/repositories/jars/packages/web: {}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/web: {}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa:
  name: projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
  createTime: "2025-02-01T10:00:00.123456Z"
  updateTime: "2025-02-01T11:30:00Z"
  metadata: {imageSizeBytes: "10000", mediaType: application/vnd.docker.distribution.manifest.v2+json, buildTime: "2025-02-01T09:59:00Z"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/web/tags/v1: {version: "projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb:
  name: projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
  createTime: "2025-03-01T10:00:00.123456Z"
  updateTime: "2025-03-01T11:30:00Z"
  metadata: {imageSizeBytes: "11000", mediaType: application/vnd.docker.distribution.manifest.v2+json, buildTime: "2025-03-01T09:59:00Z"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/web/tags/latest: {version: "projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/web/tags/v2: {version: "projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc:
  name: projects/demo/locations/us/repositories/apps/packages/web/versions/sha256:cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc
  createTime: "2025-01-01T10:00:00.123456Z"
  updateTime: "2025-01-01T11:30:00Z"
  metadata: {imageSizeBytes: "12000", mediaType: application/vnd.docker.distribution.manifest.v2+json, buildTime: "2025-01-01T09:59:00Z"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/team%2Ftool: {}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/team%2Ftool/versions/sha256:dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd:
  name: projects/demo/locations/us/repositories/apps/packages/team%2Ftool/versions/sha256:dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd
  createTime: "2025-04-01T10:00:00.123456Z"
  updateTime: "2025-04-01T11:30:00Z"
  metadata: {imageSizeBytes: "13000", mediaType: application/vnd.docker.distribution.manifest.v2+json, buildTime: "2025-04-01T09:59:00Z"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/team%2Ftool/tags/v1: {version: "projects/demo/locations/us/repositories/apps/packages/team%2Ftool/versions/sha256:dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd"}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/team%2Fworker: {}
artifactregistry/projects/demo/locations/us/repositories/apps/packages/team%2Fworker/versions/sha256:eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee:
  name: projects/demo/locations/us/repositories/apps/packages/team%2Fworker/versions/sha256:eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee
  createTime: "2025-05-01T10:00:00.123456Z"
  updateTime: "2025-05-01T11:30:00Z"
  metadata: {imageSizeBytes: "14000", mediaType: application/vnd.docker.distribution.manifest.v2+json, buildTime: "2025-05-01T09:59:00Z"}

containeranalysis/projects/demo/occurrences/built:
  kind: BUILD
  resourceUri: https://us-docker.pkg.dev/demo/apps/web@sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
  build: {inTotoSlsaProvenanceV1: {predicate: {runDetails: {builder: {id: "https://cloudbuild.googleapis.com/GoogleHostedWorker"}}}}}
containeranalysis/projects/demo/occurrences/bill:
  kind: SBOM_REFERENCE
  resourceUri: https://us-docker.pkg.dev/demo/apps/web@sha256:bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
  sbomReference: {payload: {predicate: {location: "gs://bills/web.json"}}}
containeranalysis/projects/demo/occurrences/unsigned:
  kind: BUILD
  resourceUri: https://us-docker.pkg.dev/demo/apps/web@sha256:cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc
  build: {intotoStatement: {slsaProvenance: {recipe: {arguments: {steps: [{name: bash}]}}}}}

serviceusage/projects/demo/services/containeranalysis.googleapis.com: {state: ENABLED, config: {name: containeranalysis.googleapis.com}}
