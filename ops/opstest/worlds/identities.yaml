# Service accounts and their keys.
iam/projects/demo/serviceAccounts/app@demo.iam.gserviceaccount.com:
  {email: app@demo.iam.gserviceaccount.com, projectId: demo, uniqueId: "100000000000000000001", oauth2ClientId: "100000000000000000001",
   displayName: The shop, description: Serves the shop}
iam/projects/demo/serviceAccounts/app@demo.iam.gserviceaccount.com/policy:
  bindings: [{role: roles/iam.serviceAccountUser, members: ["user:ada@example.com"]}]
iam/projects/demo/serviceAccounts/app@demo.iam.gserviceaccount.com/keys/1a2b3c:
  {validAfterTime: "2024-01-02T03:04:05Z", validBeforeTime: "9999-12-31T23:59:59Z", keyAlgorithm: KEY_ALG_RSA_2048, keyOrigin: GOOGLE_PROVIDED, keyType: USER_MANAGED}
iam/projects/demo/serviceAccounts/app@demo.iam.gserviceaccount.com/keys/4d5e6f:
  {validAfterTime: "2025-06-07T08:09:10Z", validBeforeTime: "9999-12-31T23:59:59Z", keyAlgorithm: KEY_ALG_RSA_2048, keyOrigin: GOOGLE_PROVIDED, keyType: USER_MANAGED,
   disabled: true, disableReason: SERVICE_ACCOUNT_KEY_DISABLE_REASON_USER_INITIATED}
iam/projects/demo/serviceAccounts/app@demo.iam.gserviceaccount.com/keys/7a8b9c:
  {validAfterTime: "2026-01-01T00:00:00Z", validBeforeTime: "2026-01-17T00:00:00Z", keyAlgorithm: KEY_ALG_RSA_2048, keyOrigin: GOOGLE_PROVIDED, keyType: SYSTEM_MANAGED}
iam/projects/demo/serviceAccounts/old@demo.iam.gserviceaccount.com:
  {email: old@demo.iam.gserviceaccount.com, projectId: demo, uniqueId: "100000000000000000002", disabled: true}
iam/projects/archive/serviceAccounts/backup@archive.iam.gserviceaccount.com:
  {email: backup@archive.iam.gserviceaccount.com, projectId: archive, uniqueId: "100000000000000000003", displayName: Backups}
iam/deleted/100000000000000000004:
  {name: projects/demo/serviceAccounts/gone@demo.iam.gserviceaccount.com, email: gone@demo.iam.gserviceaccount.com, projectId: demo, uniqueId: "100000000000000000004"}
