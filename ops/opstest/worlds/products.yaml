# A few resources of each product that has only some commands written by hand.
artifactregistry/projects/demo/locations/us-east1/repositories/libraries: {format: NPM, sizeBytes: "2500000", description: Shared code}
artifactregistry/projects/demo/locations/us-east1/repositories/libraries/packages/@shop%2Fcart:
  {createTime: "2025-03-04T05:06:07.890Z", updateTime: "2025-04-05T06:07:08Z", annotations: {team: shop}}
artifactregistry/projects/demo/locations/us-east1/repositories/libraries/packages/money: {createTime: "2025-01-02T03:04:05Z"}

appengine/apps/demo/services/admin: {id: admin}
appengine/apps/demo/services/admin/versions/v1: {id: v1}
appengine/apps/demo/services/reports: {id: reports}

cloudkms/projects/demo/locations/us-east1/keyRings/vault/cryptoKeys/signer:
  purpose: ENCRYPT_DECRYPT
  primary: &version {state: ENABLED, protectionLevel: HSM, attestation: {format: CAVIUM_V2_COMPRESSED, content: c2VhbGVk, certChains: {caviumCerts: [a]}}}
cloudkms/projects/demo/locations/us-east1/keyRings/vault/cryptoKeys/signer/cryptoKeyVersions/1: *version

cloudtasks/projects/demo/locations/us-central1/queues/mail/tasks/first:
  {httpRequest: {url: "https://example.com/send"}, createTime: "2025-03-04T05:06:07Z", scheduleTime: "2025-03-04T05:07:00Z",
   dispatchCount: 2, responseCount: 1, lastAttempt: {responseStatus: {code: 14, message: Unavailable}}}
cloudtasks/projects/demo/locations/us-central1/queues/mail/tasks/second: {appEngineHttpRequest: {relativeUri: /send}}

dns/projects/demo/managedZones/shop: {name: shop, dnsName: example.com.}
dns/projects/demo/managedZones/shop/rrsets/www.example.com./A: {name: www.example.com., type: A, ttl: 300, rrdatas: [192.0.2.1, 192.0.2.2]}
dns/projects/demo/managedZones/shop/rrsets/www.example.com./TXT: {name: www.example.com., type: TXT, ttl: 60, rrdatas: ['"a b"']}
dns/projects/demo/managedZones/shop/rrsets/split.example.com./A:
  name: split.example.com.
  type: A
  ttl: 30
  routingPolicy: {wrr: {items: [{weight: 1, rrdatas: [192.0.2.3]}, {weight: 0.5, rrdatas: [192.0.2.4]}]}}
dns/projects/demo/managedZones/shop/rrsets/spare.example.com./A:
  name: spare.example.com.
  type: A
  ttl: 30
  routingPolicy:
    healthCheck: web
    primaryBackup:
      primaryTargets: {internalLoadBalancers: [{ipAddress: 10.0.0.5, port: "80", project: demo}], externalEndpoints: [192.0.2.5]}
      backupGeoTargets: {items: [{location: us-east1, rrdatas: [192.0.2.6]}, {location: us-west1, rrdatas: [192.0.2.7]}]}

iap/projects/123456789012/iap_web: {}
iap/projects/123456789012/iap_web/appengine-demo/services/admin/versions/v1: {}
iap/projects/123456789012/iap_web/cloud_run-us-east1: {}
iap/projects/123456789012/iap_web/forwarding_rule-us-east1/services/web: {}
iap/projects/123456789012/locations/us-east1/iap_web: {}
iap/projects/123456789012/iap_web/compute/services/web: {}
iap/projects/123456789012/iap_web/compute/services/web/policy:
  bindings: [{role: roles/iap.httpsResourceAccessor, members: ["user:ada@example.com"]}]

logging/projects/demo/sinks/archive: {name: archive, destination: storage.googleapis.com/demo-archive}
logging/projects/demo/sinks/audit: {name: audit, destination: bigquery.googleapis.com/projects/demo/datasets/audit, filter: "logName:activity"}
logging/projects/demo/logs/syslog: {}

networksecurity/organizations/1000/locations/us-central1-a/firewallEndpoints/edge: {state: ACTIVE}
networksecurity/projects/demo/locations/us-central1-a/firewallEndpoints/own: {state: ACTIVE}
networksecurity/projects/demo/locations/us-central1-a/firewallEndpointAssociations/shop: {state: ACTIVE}
networkservices/projects/demo/locations/us-east1/authzExtensions/shop: {service: old.example.com, timeout: 2s}

pubsub/projects/demo/snapshots/monday: {topic: projects/demo/topics/orders, expireTime: "2030-01-07T00:00:00Z"}

spanner/projects/demo/instances/main:
  {displayName: Main, config: projects/demo/instanceConfigs/nam6, nodeCount: 1, processingUnits: 1000, state: READY, instanceType: PROVISIONED}
spanner/projects/demo/instances/main/databases/orders: {state: READY}
spanner/projects/demo/instances/main/backups/monday: {state: READY}
spanner/projects/demo/instances/main/databases/orders/ddl:
  statements: ["CREATE TABLE Orders (\n  Id INT64,\n) PRIMARY KEY(Id)", CREATE INDEX ById ON Orders(Id)]

firestore/projects/demo/databases/(default): {type: FIRESTORE_NATIVE, deleteProtectionState: DELETE_PROTECTION_DISABLED}
firestore/projects/demo/databases/carts: {type: FIRESTORE_NATIVE, deleteProtectionState: DELETE_PROTECTION_ENABLED}
