hosts/storage.googleapis.com: {serves: storage}
gs://1234.cloudbuild-logs.googleusercontent.com: {project: google-owned}
gs://1234.cloudbuild-logs.googleusercontent.com/log-0f6c2a1e-0000-4000-8000-00000000000a.txt: {content: "FETCHSOURCE\n\nStep 1/1 : FROM scratch\nDONE\n"}
gs://build-logs: {}
gs://build-logs/ci/log-0f6c2a1e-0000-4000-8000-00000000000b.txt: {content: "make: *** [test] Error 1"}
gs://demo_cloudbuild: {}
gs://squatted_cloudbuild: {project: stranger}
gs://build-sources/app.tar.gz: {content: not really packed, contentType: application/gzip}
gs://build-sources/manifest.json: {content: "{}", contentType: application/json}

build: &build
  projectId: demo
  steps: [{name: gcr.io/cloud-builders/docker, args: [build, .]}]
  logsBucket: gs://1234.cloudbuild-logs.googleusercontent.com
  timeout: 3600s

cloudbuild/projects/demo/locations/global/builds/0f6c2a1e-0000-4000-8000-00000000000a:
  <<: *build
  id: 0f6c2a1e-0000-4000-8000-00000000000a
  status: SUCCESS
  createTime: "2025-03-04T13:06:07.890123456Z"
  startTime: "2025-03-04T13:06:09.000Z"
  finishTime: "2025-03-04T13:07:31.500Z"
  tags: [web, release]
  images: [gcr.io/demo/web, gcr.io/demo/worker]
  source: {storageSource: {bucket: demo_cloudbuild, object: source/first.tgz, generation: "17"}}
  sourceProvenance: {fileHashes: {"gs://demo_cloudbuild/source/first.tgz#17": {fileHash: [{type: MD5, value: "+/+/+/+/+/+/+/+/+/+/+w=="}]}}}
  results: {images: [{name: gcr.io/demo/web, digest: "sha256:aa"}, {name: gcr.io/demo/worker, digest: "sha256:bb"}], buildStepOutputs: [""]}
cloudbuild/projects/demo/locations/global/builds/0f6c2a1e-0000-4000-8000-00000000000b:
  <<: *build
  id: 0f6c2a1e-0000-4000-8000-00000000000b
  status: FAILURE
  createTime: "2025-04-01T08:00:00Z"
  startTime: "2025-04-01T08:00:01Z"
  finishTime: "2025-04-01T09:02:03Z"
  buildTriggerId: 7a7a7a7a-0000-4000-8000-000000000001
  logsBucket: gs://build-logs/ci
  substitutions: {BRANCH_NAME: main, _ENV: prod}
  source: {repoSource: {repoName: shop, branchName: main}}
cloudbuild/projects/demo/locations/global/builds/0f6c2a1e-0000-4000-8000-00000000000c:
  <<: *build
  id: 0f6c2a1e-0000-4000-8000-00000000000c
  status: QUEUED
  createTime: "2025-05-01T08:00:00Z"
  source: {gitSource: {url: "https://git.example.com/shop.git", revision: v2}}
cloudbuild/projects/demo/locations/global/builds/0f6c2a1e-0000-4000-8000-00000000000d:
  <<: *build
  id: 0f6c2a1e-0000-4000-8000-00000000000d
  status: QUEUED
  createTime: "2025-05-02T08:00:00Z"
cloudbuild/projects/demo/locations/europe-west1/builds/0f6c2a1e-0000-4000-8000-00000000000e:
  id: 0f6c2a1e-0000-4000-8000-00000000000e
  projectId: demo
  status: SUCCESS
  steps: [{name: bash}]
  options: {logging: NONE}
  createTime: "2025-06-01T08:00:00Z"
  startTime: "2025-06-01T08:00:00Z"
  finishTime: "2025-06-01T08:00:04Z"
  source: {connectedRepository: {repository: projects/demo/locations/europe-west1/connections/hub/repositories/shop, revision: main}}

cloudbuild/projects/demo/locations/global/triggers/release: &trigger
  id: 7a7a7a7a-0000-4000-8000-000000000001
  name: release
  build: {steps: [{name: bash, args: [release]}], options: {logging: CLOUD_LOGGING_ONLY}}
cloudbuild/projects/demo/locations/europe-west1/triggers/release: *trigger

cloudbuild/projects/demo/locations/us-east4/builds/0f6c2a1e-0000-4000-8000-00000000000f:
  {id: 0f6c2a1e-0000-4000-8000-00000000000f, projectId: demo, status: SUCCESS, createTime: "2024-06-01T08:00:00Z", options: {logging: CLOUD_LOGGING_ONLY}}
entry: &entry
  logName: projects/demo/logs/cloudbuild
  resource: {type: build, labels: {build_id: 0f6c2a1e-0000-4000-8000-00000000000f}}
logging/projects/demo/entries/build-1: {<<: *entry, timestamp: "2024-06-01T08:00:01Z", textPayload: FETCHSOURCE}
logging/projects/demo/entries/build-2: {<<: *entry, timestamp: "2024-06-01T08:00:02Z", textPayload: "DONE "}
logging/projects/demo/entries/build-3: {<<: *entry, timestamp: "2024-06-01T08:00:03Z", textPayload: another build, resource: {type: build, labels: {build_id: other}}}
