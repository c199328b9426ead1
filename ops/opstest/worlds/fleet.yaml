# A fleet, for use with the worlds gke and projects. The id twin is in two locations, and the cluster of stale is gone.
gkehub/projects/demo/locations/us-central1/memberships/prod:
  uniqueId: 0a1b2c3d-0000-4000-8000-000000000001
  createTime: '2025-03-04T05:06:07.123456789Z'
  labels: {env: prod}
  state: {code: READY}
  endpoint: {gkeCluster: {resourceLink: //container.googleapis.com/projects/demo/locations/us-central1/clusters/prod}}
gkehub/projects/demo/locations/us-central1/memberships/prod/features/servicemesh:
  spec: {servicemesh: {management: MANAGEMENT_MANUAL, configApi: CONFIG_API_ISTIO}, origin: {type: USER}}
gkehub/projects/demo/locations/us-central1/memberships/twin:
  endpoint: {gkeCluster: {resourceLink: //container.googleapis.com/projects/demo/locations/us-central1/clusters/sealed}}
gkehub/projects/demo/locations/global/memberships/edge:
  uniqueId: 0a1b2c3d-0000-4000-8000-000000000002
  externalId: rack-7
  state: {code: READY}
  endpoint: {kubernetesMetadata: {nodeCount: 3, kubernetesApiServerVersion: v1.33.2}}
gkehub/projects/demo/locations/global/memberships/stale:
  endpoint: {gkeCluster: {resourceLink: //container.googleapis.com/projects/demo/locations/us-east1/clusters/old, clusterMissing: true}}
gkehub/projects/demo/locations/global/memberships/twin:
  endpoint: {gkeCluster: {resourceLink: //container.googleapis.com/projects/demo/locations/us-central1-a/clusters/fresh}}
gkehub/projects/demo/locations/global/features/servicemesh: {resourceState: {state: ACTIVE}, spec: {}}

gkehub/projects/demo-staging/locations/global/memberships/edge: {externalId: rack-9}
gkehub/projects/demo-staging/locations/global/memberships/spare: {externalId: rack-10}
gkehub/projects/demo-staging/locations/global/features/configmanagement: {resourceState: {state: ACTIVE}}
gkehub/projects/demo-staging/locations/global/features/multiclusteringress:
  spec: {multiclusteringress: {configMembership: projects/223456789012/locations/global/memberships/edge}}
  state: {state: {code: OK, description: In use}}

serviceusage/projects/demo/services/meshconfig.googleapis.com: &on {state: ENABLED}
serviceusage/projects/demo/services/anthosconfigmanagement.googleapis.com: &off {state: DISABLED}
serviceusage/projects/demo/services/multiclusteringress.googleapis.com: *off
serviceusage/projects/demo/services/multiclusterservicediscovery.googleapis.com: *off
serviceusage/projects/demo-staging/services/meshconfig.googleapis.com: *off
serviceusage/projects/demo-staging/services/anthosconfigmanagement.googleapis.com: *on
serviceusage/projects/demo-staging/services/multiclusteringress.googleapis.com: *on
serviceusage/projects/demo-staging/services/multiclusterservicediscovery.googleapis.com: *on

# The cluster of the Config Controller instance main.
projects/demo/locations/us-central1/clusters/krmapihost-main:
  {status: RUNNING, endpoint: 203.0.113.24, masterAuth: {clusterCaCertificate: Y2VydGlmaWNhdGU=}}
