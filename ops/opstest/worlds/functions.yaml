hosts/storage.googleapis.com: {serves: storage}
hosts/functions-abc123-uc.a.run.app: {serves: function}
gs://gcf-uploads: {project: google-owned}
gs://gcf-uploads/first.zip: {content: packed}
gs://function-sources/code.zip: {content: packed}

cloudfunctions/runtimes/a: {name: python313, environment: GEN_2, stage: GA}
cloudfunctions/runtimes/b: {name: nodejs22, environment: GEN_2, stage: GA}
cloudfunctions/runtimes/c: {name: python313, environment: GEN_1, stage: GA}
cloudfunctions/runtimes/d: {name: python38, environment: GEN_1, stage: DEPRECATED, warnings: [Python 3.8 is deprecated.]}
cloudfunctions/projects/demo/locations/us-central1: {locationId: us-central1}
cloudfunctions/projects/demo/locations/europe-west1: {locationId: europe-west1}

cloudfunctions/projects/demo/locations/us-central1/functions/hello:
  environment: GEN_2
  state: ACTIVE
  updateTime: "2025-03-04T13:06:07.890123Z"
  url: https://us-central1-demo.cloudfunctions.net/hello
  description: Made in the console
  labels: {team: shop, tier: web}
  buildConfig:
    runtime: python313
    entryPoint: hello
    source: {storageSource: {bucket: gcf-uploads, object: first.zip}}
    environmentVariables: {PIP_QUIET: "1"}
  serviceConfig:
    service: projects/demo/locations/us-central1/services/hello
    uri: https://functions-abc123-uc.a.run.app
    availableMemory: 256M
    timeoutSeconds: 60
    maxInstanceCount: 100
    environmentVariables: {MODE: prod, LOG_EXECUTION_ID: "true"}
    vpcConnector: projects/demo/locations/us-central1/connectors/old
    vpcConnectorEgressSettings: ALL_TRAFFIC
    secretEnvironmentVariables: [{key: API_KEY, projectId: "123456789012", secret: api-key, version: "3"}]
    secretVolumes: [{mountPath: /etc/tls, projectId: "123456789012", secret: tls, versions: [{path: cert, version: latest}]}]
run/projects/demo/locations/us-central1/services/hello: {metadata: {name: hello}}
run/projects/demo/locations/us-central1/services/hello/policy:
  bindings: [{role: roles/run.invoker, members: [allUsers, "user:bo@example.com"]}]

cloudfunctions/projects/demo/locations/europe-west1/functions/thumbnails:
  environment: GEN_2
  state: ACTIVE
  buildConfig: {runtime: nodejs22, source: {repoSource: {projectId: demo, repoName: shop, branchName: main}}}
  serviceConfig: {service: projects/demo/locations/europe-west1/services/thumbnails, uri: "https://functions-abc123-uc.a.run.app"}
  eventTrigger:
    eventType: google.cloud.storage.object.v1.finalized
    eventFilters: [{attribute: bucket, value: photos}]
    retryPolicy: RETRY_POLICY_DO_NOT_RETRY
run/projects/demo/locations/europe-west1/services/thumbnails: {metadata: {name: thumbnails}}

cloudfunctions/projects/demo/locations/me-west1/functions/broken:
  environment: GEN_2
  state: FAILED
  stateMessages: [{severity: ERROR, type: CloudRunServiceNotFound, message: The service behind this function is missing.}]
  buildConfig: {runtime: nodejs22}
  eventTrigger: {eventType: google.cloud.pubsub.topic.v1.messagePublished, pubsubTopic: projects/demo/topics/orders}

cloudfunctions/projects/demo/locations/us-central1/functions/legacy:
  status: ACTIVE
  runtime: python38
  entryPoint: main
  timeout: 60s
  availableMemoryMb: 256
  maxInstances: 10
  versionId: "4"
  httpsTrigger: {url: "https://us-central1-demo.cloudfunctions.net/legacy", securityLevel: SECURE_ALWAYS}
  sourceUploadUrl: https://storage.googleapis.com/gcf-uploads/first.zip
  environmentVariables: {MODE: prod}
  labels: {team: shop}
cloudfunctions/projects/demo/locations/us-central1/functions/legacy/policy:
  bindings: [{role: roles/cloudfunctions.invoker, members: [allUsers]}]

cloudfunctions/projects/demo/locations/europe-west1/functions/nightly:
  status: ACTIVE
  runtime: python313
  eventTrigger: {eventType: google.pubsub.topic.publish, resource: projects/demo/topics/tick, failurePolicy: {retry: {}}}
  sourceArchiveUrl: gs://function-sources/code.zip

serviceusage/projects/demo/services/run.googleapis.com: {state: ENABLED, config: {name: run.googleapis.com}}
serviceusage/projects/demo/services/cloudbuild.googleapis.com: {state: ENABLED, config: {name: cloudbuild.googleapis.com}}
serviceusage/projects/demo/services/artifactregistry.googleapis.com: {state: ENABLED, config: {name: artifactregistry.googleapis.com}}
