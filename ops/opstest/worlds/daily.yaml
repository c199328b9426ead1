# Logs, a topic, scheduled jobs and a repository.
logging/projects/demo/entries/1:
  {insertId: a, timestamp: "2025-03-04T01:00:00Z", severity: INFO, logName: projects/demo/logs/web, resource: {type: gce_instance}, textPayload: started}
logging/projects/demo/entries/2:
  {insertId: b, timestamp: "2025-03-04T02:00:00Z", severity: ERROR, logName: projects/demo/logs/web, resource: {type: gce_instance},
   jsonPayload: {message: out of memory, used: 512, share: 0.5, hosts: [], cause: null}}
logging/projects/demo/entries/3:
  {insertId: c, timestamp: "2025-03-05T03:00:00Z", severity: WARNING, logName: projects/demo/logs/jobs, resource: {type: cloud_run_job}, textPayload: "slow\nvery slow"}
logging/folders/2000/entries/1: {insertId: d, timestamp: "2025-03-06T00:00:00Z", severity: NOTICE, textPayload: moved}
logging/projects/demo/locations/global/buckets/audit/views/all/entries/1: {insertId: e, timestamp: "2025-03-07T00:00:00Z", textPayload: kept}

pubsub/projects/demo/topics/orders: {}

appengine/apps/demo: {id: demo, locationId: us-central}
cloudscheduler/projects/demo/locations/us-central1: {locationId: us-central1, labels: {cloud.googleapis.com/region: us-central1}}
cloudscheduler/projects/demo/locations/us-central1/jobs/nightly:
  {schedule: 0 3 * * *, timeZone: Etc/UTC, state: ENABLED, pubsubTarget: {topicName: projects/demo/topics/orders, data: Z28=}}

sourcerepo/projects/demo/repos/shop: {url: "https://source.developers.google.com/p/demo/r/shop"}
