# Secrets, and a key to encrypt with.
secretmanager/projects/demo/secrets/api-key:
  {createTime: "2024-01-02T03:04:05.678901Z", replication: {automatic: {}}, labels: {env: prod, team: shop}}
secretmanager/projects/demo/secrets/api-key/policy:
  bindings: [{role: roles/secretmanager.secretAccessor, members: ["user:ada@example.com"]}]
secretmanager/projects/demo/secrets/api-key/versions/1: {createTime: "2024-01-02T03:04:06Z", destroyTime: "2024-02-03T04:05:06Z", state: DESTROYED}
secretmanager/projects/demo/secrets/api-key/versions/2: {createTime: "2024-02-02T03:04:06Z", state: DISABLED}
secretmanager/projects/demo/secrets/api-key/versions/2/payload: {data: c2Vjb25k}
secretmanager/projects/demo/secrets/api-key/versions/3: {createTime: "2024-03-02T03:04:06Z", state: ENABLED}
secretmanager/projects/demo/secrets/api-key/versions/3/payload: {data: dGhpcmQgw6k/Pz4+Pg==}
secretmanager/projects/demo/secrets/tls:
  createTime: "2025-06-07T08:09:10Z"
  replication: {userManaged: {replicas: [{location: us-east1}, {location: europe-west1}]}}
  annotations: {owner: ada, ticket: "7"}
  versionAliases: {current: "1"}
  topics: [{name: projects/demo/topics/rotate}, {name: projects/demo/topics/audit}]
  rotation: {nextRotationTime: "2030-01-01T00:00:00Z", rotationPeriod: 86400s}
  expireTime: "2031-01-01T00:00:00Z"
  versionDestroyTtl: 86400s
secretmanager/projects/demo/secrets/tls/versions/1: {createTime: "2025-06-07T08:09:11Z", state: ENABLED}
secretmanager/projects/demo/secrets/tls/versions/1/payload: {data: bGluZSAxCmxpbmUgMgo=}
secretmanager/projects/demo/secrets/tls/versions/2: {createTime: "2025-06-08T08:09:11Z", state: ENABLED}
secretmanager/projects/demo/secrets/tls/versions/2/payload: {data: AP/+gA==}
secretmanager/projects/demo/secrets/damaged: {createTime: "2025-07-07T08:09:10Z", replication: {automatic: {}}}
secretmanager/projects/demo/secrets/damaged/versions/1: {createTime: "2025-07-07T08:09:11Z", state: ENABLED}
secretmanager/projects/demo/secrets/damaged/versions/1/payload: {data: YnJva2Vu, dataCrc32c: "1"}
secretmanager/projects/demo/locations/europe-west1/secrets/local: {createTime: "2025-08-07T08:09:10Z"}
secretmanager/projects/demo/locations/europe-west1/secrets/local/versions/1: {createTime: "2025-08-07T08:09:11Z", state: ENABLED}
secretmanager/projects/demo/locations/europe-west1/secrets/local/versions/1/payload: {data: bmVhcg==}

cloudkms/projects/demo/locations/global/keyRings/shop: {}
cloudkms/projects/demo/locations/global/keyRings/shop/cryptoKeys/config: {purpose: ENCRYPT_DECRYPT}
cloudkms/projects/demo/locations/global/keyRings/shop/cryptoKeys/config/cryptoKeyVersions/2: {state: ENABLED}
