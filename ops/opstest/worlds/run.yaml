# Cloud Run: a service with two revisions, one in another region with its traffic split, and two jobs.
ready: &ready
- {type: Ready, status: "True", lastTransitionTime: "2025-03-04T13:07:00.000000Z"}
- {type: ConfigurationsReady, status: "True", lastTransitionTime: "2025-03-04T13:06:50.000000Z"}
- {type: RoutesReady, status: "True", lastTransitionTime: "2025-03-04T13:06:55.000000Z"}
pod: &pod
  containerConcurrency: 80
  timeoutSeconds: 300
  containers:
  - image: us-docker.pkg.dev/demo/apps/shop:v1
    args: [serve]
    env:
    - {name: MODE, value: slow}
    - {name: TOKEN, valueFrom: {secretKeyRef: {key: latest, name: token}}}
    - {name: COLOUR, value: red}
    ports: [{containerPort: 8080, name: http1}]
    resources: {limits: {cpu: 1000m, memory: 512Mi}}
    startupProbe: {failureThreshold: 1, tcpSocket: {port: 8080}}
    volumeMounts: [{mountPath: /certs, name: certs}]
  volumes: [{name: certs, secret: {secretName: tls, items: [{key: "1", path: cert.pem}, {key: "2", path: key.pem}]}}]
revision: &revision
  apiVersion: serving.knative.dev/v1
  kind: Revision
  spec: *pod
  status:
    imageDigest: us-docker.pkg.dev/demo/apps/shop@sha256:1111111111111111111111111111111111111111111111111111111111111111
    conditions: [{type: Ready, status: "True"}, {type: Active, status: "True"}]
by: &by {serving.knative.dev/creator: ci@demo.iam.gserviceaccount.com, serving.knative.dev/lastModifier: ci@demo.iam.gserviceaccount.com}
job: &job
  namespace: demo
  generation: 1
  resourceVersion: v1
  creationTimestamp: "2025-03-04T13:06:07.890123Z"
  labels: {cloud.googleapis.com/location: us-central1}
  annotations: {run.googleapis.com/creator: ci@demo.iam.gserviceaccount.com}

run/projects/demo/locations/us-central1/services/shop:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata:
    name: shop
    namespace: demo
    generation: 2
    resourceVersion: v2
    creationTimestamp: "2025-03-04T13:06:07.890123Z"
    labels: {cloud.googleapis.com/location: us-central1, team: web}
    annotations: {<<: *by, run.googleapis.com/ingress: all}
  spec:
    template:
      metadata: {labels: {client.knative.dev/nonce: second}, annotations: {autoscaling.knative.dev/maxScale: "100"}}
      spec: *pod
    traffic: [{latestRevision: true, percent: 100}]
  status:
    observedGeneration: 2
    conditions: *ready
    latestCreatedRevisionName: shop-00002-abc
    latestReadyRevisionName: shop-00002-abc
    traffic: [{latestRevision: true, percent: 100, revisionName: shop-00002-abc}]
    url: https://shop-abcdef-uc.a.run.app
    address: {url: https://shop-abcdef-uc.a.run.app}
run/projects/demo/locations/us-central1/revisions/shop-00001-abc:
  <<: *revision
  metadata: {name: shop-00001-abc, creationTimestamp: "2025-03-04T13:06:07.890123Z", labels: {serving.knative.dev/service: shop}, annotations: *by}
  status: {conditions: [{type: Ready, status: "True"}, {type: Active, status: "False"}]}
run/projects/demo/locations/us-central1/revisions/shop-00002-abc:
  <<: *revision
  metadata:
    {name: shop-00002-abc, creationTimestamp: "2025-04-04T13:06:07.890123Z", labels: {serving.knative.dev/service: shop, client.knative.dev/nonce: second}, annotations: *by}

run/projects/demo/locations/europe-west1/services/api:
  apiVersion: serving.knative.dev/v1
  kind: Service
  metadata: {name: api, namespace: demo, generation: 3, resourceVersion: v3, labels: {cloud.googleapis.com/location: europe-west1}, annotations: *by}
  spec:
    template: {metadata: {name: api-c}, spec: {containers: [{image: "us-docker.pkg.dev/demo/apps/api@sha256:22"}]}}
    traffic: &split [{revisionName: api-a, percent: 33}, {revisionName: api-b, percent: 33, tag: blue}, {revisionName: api-c, percent: 34}]
  status:
    {observedGeneration: 3, conditions: *ready, latestCreatedRevisionName: api-c, latestReadyRevisionName: api-c, traffic: *split, url: "https://api-abcdef-uc.a.run.app"}
run/projects/demo/locations/europe-west1/revisions/api-a: {<<: *revision, metadata: {name: api-a}}
run/projects/demo/locations/europe-west1/revisions/api-b: {<<: *revision, metadata: {name: api-b}}
run/projects/demo/locations/europe-west1/revisions/api-c: {<<: *revision, metadata: {name: api-c}}

run/projects/demo/locations/us-central1/jobs/migrate:
  apiVersion: run.googleapis.com/v1
  kind: Job
  metadata: {<<: *job, name: migrate}
  spec: {template: {metadata: {annotations: {run.googleapis.com/execution-environment: gen2}}, spec: {taskCount: 2, template: {spec: {maxRetries: 3, containers: [{image: "us-docker.pkg.dev/demo/apps/tool:v1", args: [up]}]}}}}}
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
run/projects/demo/locations/us-central1/jobs/flaky:
  apiVersion: run.googleapis.com/v1
  kind: Job
  metadata: {<<: *job, name: flaky}
  spec: {template: {metadata: {annotations: {run.googleapis.com/execution-environment: gen2}}, spec: {taskCount: 1, template: {spec: {containers: [{image: "us-docker.pkg.dev/demo/apps/broken:v1"}]}}}}}
  status: {observedGeneration: 1, conditions: [{type: Ready, status: "True"}]}
