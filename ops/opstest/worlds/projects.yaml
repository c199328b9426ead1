# Projects, with what holds them, pays for them and is turned on in them.
cloudresourcemanager/organizations/1000: {displayName: example.com, lifecycleState: ACTIVE}
cloudresourcemanager/organizations/1000/policy:
  bindings: [{role: roles/resourcemanager.organizationAdmin, members: ["user:ada@example.com"]}]
cloudresourcemanager/folders/2000: {displayName: teams, parent: organizations/1000}
cloudresourcemanager/projects/demo:
  {projectId: demo, name: Demo, projectNumber: "123456789012", lifecycleState: ACTIVE, createTime: "2024-01-02T03:04:05.678Z",
   parent: {type: folder, id: "2000"}, labels: {env: prod, team: shop}}
cloudresourcemanager/projects/demo/policy:
  auditConfigs: [{service: allServices, auditLogConfigs: [{logType: DATA_READ}]}]
  bindings:
    - {role: roles/owner, members: ["user:ada@example.com"]}
    - {role: roles/viewer, members: ["group:ops@example.com", "user:ada@example.com"]}
cloudresourcemanager/projects/demo-staging:
  {projectId: demo-staging, name: Demo staging, projectNumber: "223456789012", lifecycleState: ACTIVE, createTime: "2025-06-07T08:09:10.111Z",
   parent: {type: organization, id: "1000"}, labels: {env: staging}}
cloudresourcemanager/projects/demo-staging/policy:
  bindings:
    - {role: roles/storage.admin, members: ["user:ada@example.com"]}
    - role: roles/storage.admin
      members: ["user:ada@example.com", "user:bo@example.com"]
      condition: {title: expires, description: Until 2030, expression: 'request.time < timestamp("2030-01-01T00:00:00Z")'}
cloudresourcemanager/projects/archive: {projectId: archive, name: Old shop, projectNumber: "323456789012", lifecycleState: ACTIVE}
cloudresourcemanager/projects/retired: {projectId: retired, name: Retired, projectNumber: "423456789012", lifecycleState: DELETE_REQUESTED}
cloudresourcemanager/tagValues/501: {namespacedName: 1000/env/prod, shortName: prod, parent: tagKeys/500}
cloudresourcemanager/tagValues/502: {namespacedName: 1000/env/test, shortName: test, parent: tagKeys/500}
cloudresourcemanager/tagBindings/%2F%2Fcloudresourcemanager.googleapis.com%2Fprojects%2F123456789012/tagValues/501:
  name: tagBindings/%2F%2Fcloudresourcemanager.googleapis.com%2Fprojects%2F123456789012/tagValues/501
  parent: //cloudresourcemanager.googleapis.com/projects/123456789012
  tagValue: tagValues/501
  tagValueNamespacedName: 1000/env/prod

cloudbilling/billingAccounts/0A0A0A-0B0B0B-0C0C0C: {displayName: Main, open: true}
cloudbilling/projects/demo/billingInfo: {projectId: demo, billingAccountName: billingAccounts/0A0A0A-0B0B0B-0C0C0C, billingEnabled: true}
cloudbilling/projects/archive/billingInfo: {projectId: archive, billingAccountName: "", billingEnabled: false}

serviceusage/projects/demo/services/compute.googleapis.com:
  {state: ENABLED, parent: projects/123456789012, config: {name: compute.googleapis.com, title: Compute Engine API}}
serviceusage/projects/demo/services/compute.googleapis.com/dependents/container.googleapis.com: {}
serviceusage/projects/demo/services/container.googleapis.com:
  {state: ENABLED, parent: projects/123456789012, config: {name: container.googleapis.com, title: Kubernetes Engine API}}
serviceusage/projects/demo/services/anthos.googleapis.com:
  {state: ENABLED, parent: projects/123456789012, config: {name: anthos.googleapis.com, title: Anthos API}}
serviceusage/projects/demo/services/redis.googleapis.com:
  {state: DISABLED, parent: projects/123456789012, config: {name: redis.googleapis.com, title: Memorystore for Redis API}}
serviceusage/projects/demo/services/dns.googleapis.com:
  {state: DISABLED, parent: projects/123456789012, config: {name: dns.googleapis.com, title: Cloud DNS API}}
serviceusage/projects/archive/services/dns.googleapis.com:
  {state: DISABLED, parent: projects/323456789012, config: {name: dns.googleapis.com, title: Cloud DNS API}}
servicemanagement/deleted/api.endpoints.demo.cloud.goog: {serviceName: api.endpoints.demo.cloud.goog, producerProjectId: demo}
servicenetworking/services/servicenetworking.googleapis.com/connections/123456789012-shop:
  {network: projects/123456789012/global/networks/shop, peering: servicenetworking-googleapis-com,
   reservedPeeringRanges: [sql], service: services/servicenetworking.googleapis.com}
servicenetworking/services/servicenetworking.googleapis.com/connections/123456789012-shop/controls: {enabled: false}
servicenetworking/operations/pssn.1: {done: true}
servicenetworking/operations/pssn.2: {done: true, error: {code: 9, message: The range is in use.}}
