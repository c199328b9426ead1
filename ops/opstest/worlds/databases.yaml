# Cloud SQL and Spanner.
sql/projects/demo/instances/shop:
  kind: sql#instance
  name: shop
  project: demo
  databaseVersion: POSTGRES_16
  region: us-central1
  gceZone: us-central1-a
  state: RUNNABLE
  connectionName: demo:us-central1:shop
  selfLink: https://sqladmin.googleapis.com/sql/v1beta4/projects/demo/instances/shop
  ipAddresses: [{type: PRIMARY, ipAddress: 203.0.113.5}, {type: PRIVATE, ipAddress: 10.1.0.3}]
  settings:
    kind: sql#settings
    settingsVersion: "4"
    tier: db-custom-2-7680
    activationPolicy: ALWAYS
    dataDiskSizeGb: "10"
    deletionProtectionEnabled: true
    userLabels: {env: prod}
    databaseFlags: [{name: max_connections, value: "200"}]
    ipConfiguration: {ipv4Enabled: true, authorizedNetworks: [{kind: sql#aclEntry, name: office, value: 198.51.100.0/24}]}
    backupConfiguration: {kind: sql#backupConfiguration, enabled: true, startTime: "03:00", backupRetentionSettings: {retentionUnit: COUNT, retainedBackups: 7}}
    maintenanceWindow: {kind: sql#maintenanceWindow, day: 1, hour: 4}
sql/projects/demo/instances/shop/databases/postgres: {kind: sql#database, name: postgres, instance: shop, project: demo, charset: UTF8, collation: en_US.UTF8}
sql/projects/demo/instances/shop/databases/orders: {kind: sql#database, name: orders, instance: shop, project: demo, charset: UTF8, collation: en_US.UTF8}
sql/projects/demo/instances/shop/users/postgres: {kind: sql#user, name: postgres, instance: shop, project: demo, host: ""}
sql/projects/demo/instances/shop/users/ada@example.com:
  {kind: sql#user, name: ada@example.com, instance: shop, project: demo, type: CLOUD_IAM_USER, iamStatus: ACTIVE}
sql/projects/demo/instances/shop/backupRuns/1700000000001:
  {kind: sql#backupRun, id: "1700000000001", instance: shop, status: SUCCESSFUL, type: AUTOMATED, windowStartTime: "2025-03-04T03:00:00Z"}
sql/projects/demo/instances/shop/backupRuns/1700000000002:
  {kind: sql#backupRun, id: "1700000000002", instance: shop, status: FAILED, type: AUTOMATED, windowStartTime: "2025-03-05T03:00:00.123Z", error: {code: INTERNAL_ERROR}}
sql/projects/demo/instances/legacy:
  kind: sql#instance
  name: legacy
  project: demo
  databaseVersion: MYSQL_8_0
  region: europe-west1
  state: RUNNABLE
  currentDiskSize: "1024"
  selfLink: https://sqladmin.googleapis.com/sql/v1beta4/projects/demo/instances/legacy
  settings: {kind: sql#settings, settingsVersion: "1", tier: db-f1-micro, activationPolicy: NEVER, dataDiskSizeGb: "10"}
sql/projects/demo/instances/legacy/users/root@%:
  {kind: sql#user, name: root, host: "%", instance: legacy, project: demo, dualPasswordType: NO_DUAL_PASSWORD,
   passwordPolicy: {allowedFailedAttempts: 3, enableFailedAttemptsCheck: true}}
sql/projects/demo/operations/op-0001:
  {kind: sql#operation, name: op-0001, operationType: CREATE, status: DONE, targetId: shop, insertTime: "2025-03-04T01:00:00Z",
   startTime: "2025-03-04T01:00:01.5Z", endTime: "2025-03-04T01:09:00Z", selfLink: "https://sqladmin.googleapis.com/sql/v1beta4/projects/demo/operations/op-0001"}
sql/projects/demo/operations/op-0002:
  {kind: sql#operation, name: op-0002, operationType: IMPORT, status: DONE, targetId: shop, insertTime: "2025-03-05T01:00:00Z",
   error: {errors: [{code: ERROR_RDBMS, message: The dump is damaged.}]}, selfLink: "https://sqladmin.googleapis.com/sql/v1beta4/projects/demo/operations/op-0002"}

spanner/projects/demo/instances/main: {state: READY}
spanner/projects/demo/instances/main/databases/orders: {state: READY}
spanner/projects/demo/instances/main/databases/orders/statements/all:
  sql: SELECT * FROM Orders
  result:
    metadata: {rowType: {fields: [{name: Id, type: {code: INT64}}, {name: Note, type: {code: STRING}}, {name: Paid, type: {code: BOOL}},
      {name: Weight, type: {code: FLOAT64}}, {name: Tags, type: {code: ARRAY}}, {type: {code: INT64}}]}}
    rows: [["1", "first, of two", true, 1.5, [a, b], "7"], ["2", null, false, 2, [], "0"]]
spanner/projects/demo/instances/main/databases/orders/statements/none:
  sql: SELECT Id FROM Orders WHERE Note = 'delete me' -- and update nothing
  result: {metadata: {rowType: {fields: [{name: Id, type: {code: INT64}}]}}}
spanner/projects/demo/instances/main/databases/orders/statements/update:
  sql: UPDATE Orders SET Paid = true WHERE true
  result: {metadata: {rowType: {}}, stats: {rowCountExact: "2"}}
spanner/projects/demo/instances/main/databases/orders/statements/insert:
  sql: insert into Orders (Id) values (3) then return Id
  result: {metadata: {rowType: {fields: [{name: Id, type: {code: INT64}}]}}, rows: [["3"]], stats: {rowCountExact: "1"}}
