# Buckets and objects. An object's "content" is text, and "base64" is bytes.
gs://empty: {}
gs://site:
  location: europe-west1
  labels: {team: web, env: prod}
  website: {mainPageSuffix: index.html, notFoundPage: 404.html}
  cors: [{origin: ["https://example.com"], method: [GET, HEAD], maxAgeSeconds: 60}]
  lifecycle: {rule: [{action: {type: Delete}, condition: {age: 30}}]}
  iamConfiguration: {uniformBucketLevelAccess: {enabled: true}}
  softDeletePolicy: {retentionDurationSeconds: "604800", effectiveTime: "2025-03-04T13:06:07.890Z"}
  policy:
    bindings:
      - {role: roles/storage.admin, members: ["user:ann@example.com"]}
      - {role: roles/storage.objectViewer, members: [allUsers, "user:ann@example.com"]}
gs://site/index.html: {content: "<h1>hello</h1>\n", contentType: text/html, cacheControl: "public, max-age=60", metadata: {owner: web}}
gs://site/a.txt: {content: "cloud a\n"}
gs://site/b.txt: {content: "0123456789\n"}
gs://site/docs/guide.txt: {content: "guide\n"}
gs://site/docs/api/v1.json: {content: "{}\n", contentType: application/json}
gs://site/docs/api/v2.json: {content: "{\"v\":2}\n", contentType: application/json}
gs://site/docs-old/guide.txt: {content: "old guide\n"}
gs://site/img/logo.svg: {content: "<svg/>\n", contentType: image/svg+xml}
gs://site/z last é.txt: {content: "last\n"}

# What the console makes: a folder that is also an empty object. And an object that is also a folder.
gs://odd/folder/: {content: ""}
gs://odd/folder/inside.txt: {content: "inside\n"}
gs://odd/both: {content: "object\n"}
gs://odd/both/child.txt: {content: "child\n"}
gs://odd/held.txt: {content: "held\n", temporaryHold: true}
gs://odd/packed.txt: {base64: H4sIAAAAAAAAAytITM5OTeECAEPgQS8HAAAA, contentEncoding: gzip}

gs://history: {versioning: {enabled: true}}
"gs://history/state.json#1": {content: "one\n"}
"gs://history/state.json#2": {content: "two\n"}
gs://history/dir/x.txt: {content: "x\n"}

# A copy of the cases' directory src, some of it out of date.
gs://mirror/one.txt: {content: "one\n", metadata: {goog-reserved-file-mtime: "1700000000"}}
gs://mirror/page.html: {content: "<p>\n", metadata: {goog-reserved-file-mtime: "1600000000"}}
gs://mirror/sub/two.json: {content: "[2]\n"}
gs://mirror/sub/stale.txt: {content: "stale\n", metadata: {goog-reserved-file-mtime: "1750000000"}}
gs://mirror/extra.log: {content: "extra\n"}

gs://foreign: {project: other}

cloudkms/projects/demo/locations/us/keyRings/ring/cryptoKeys/key: {purpose: ENCRYPT_DECRYPT}
